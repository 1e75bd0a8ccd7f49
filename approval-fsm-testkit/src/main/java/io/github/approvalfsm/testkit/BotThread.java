package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.time.RunningBot;
import java.util.concurrent.CompletionException;

/**
 * A bot's code on a thread of its own, where it may block on {@code ask}. What it throws fails the test, unless
 * {@link #await} has handed that to the test.
 *
 * @param <T> what the bot returns
 */
public final class BotThread<T> {
    final RunningBot<T> bot;

    BotThread(RunningBot<T> bot) {
        this.bot = bot;
    }

    /**
     * Moves virtual time until the bot ends, and returns its result. What the bot threw is thrown here, a checked
     * exception inside a {@link CompletionException}.
     */
    public T await() {
        return bot.await();
    }

    /** Interrupts the bot's thread. */
    public void interrupt() {
        bot.interrupt();
    }

    /** Returns whether the bot has returned or thrown. */
    public boolean isDone() {
        return bot.isDone();
    }
}
