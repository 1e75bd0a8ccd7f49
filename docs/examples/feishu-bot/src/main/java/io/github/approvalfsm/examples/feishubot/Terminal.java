package io.github.approvalfsm.examples.feishubot;

import java.io.IOException;
import java.time.Duration;

/** The person who runs the check, and the time that passes for them. */
interface Terminal {
    void print(String line);

    /** Prints a question, and returns the line that answers it; empty once the input has ended. */
    String ask(String question) throws IOException;

    default void pause(Duration time) throws InterruptedException {
        Thread.sleep(time.toMillis());
    }

    /** Returns how long to wait for a click or a message. */
    default Duration patience() {
        return Duration.ofMinutes(2);
    }
}
