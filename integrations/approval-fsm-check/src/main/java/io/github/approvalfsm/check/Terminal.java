package io.github.approvalfsm.check;

import io.github.approvalfsm.chat.binding.Inputs;
import java.io.IOException;
import java.time.Duration;

/** The person who runs the check, and the time that passes for them. */
public interface Terminal {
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

    /** Asks about something that only a person can see. */
    default Finding confirm(String question) throws IOException {
        while (true) {
            switch (Inputs.fold(ask(question + " [y/n, or Enter to skip]")).strip()) {
                case "y", "yes", "是" -> {
                    return Finding.HOLDS;
                }
                case "n", "no", "否" -> {
                    return Finding.fails("You saw otherwise.");
                }
                case "" -> {
                    return Finding.skipped("You gave no answer.");
                }
                default -> print("Please answer y or n.");
            }
        }
    }
}
