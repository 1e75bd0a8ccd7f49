package io.github.approvalfsm.testkit;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A bot's code on a thread of its own, where it may block on {@code ask}. What it throws fails the test, unless
 * {@link #await} has handed that to the test.
 *
 * @param <T> what the bot returns
 */
public final class BotThread<T> {
    private final Stage stage;
    private final Waits waits;
    private final Thread thread;
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final AtomicReference<Throwable> unseenFailure = new AtomicReference<>();

    BotThread(Stage stage, Waits waits, Callable<T> bot) {
        this.stage = stage;
        this.waits = waits;
        thread = new Thread(() -> run(bot), "approval-kit-bot");
        thread.setDaemon(true);
    }

    /**
     * Moves virtual time until the bot ends, and returns its result. What the bot threw is thrown here, a checked
     * exception inside a {@link CompletionException}.
     */
    public T await() {
        waits.awaitUntil("the bot to end", result::isDone);
        unseenFailure.set(null);
        return resultOf(result);
    }

    /** Interrupts the bot's thread. */
    public void interrupt() {
        stage.timeline.add("test", "interrupts the bot");
        thread.interrupt();
    }

    /** Returns whether the bot has returned or thrown. */
    public boolean isDone() {
        return result.isDone();
    }

    void start() {
        stage.bots.add(this);
        thread.start();
        stage.bots.comeToRest();
    }

    Thread thread() {
        return thread;
    }

    boolean hasUnseenFailure() {
        return isDone() && unseenFailure.get() != null;
    }

    void reportUnseenFailure() {
        Throwable failure = isDone() ? unseenFailure.getAndSet(null) : null;
        if (failure != null) {
            stage.report("The bot's thread", failure);
        }
    }

    /** Returns a failure whose cause shows where the thread stands. */
    AssertionError stillRunning() {
        Throwable where = new Throwable("it is here");
        where.setStackTrace(thread.getStackTrace());
        AssertionError failure = stage.failure("The bot's thread is still running after the engine was closed.");
        failure.initCause(where);
        return failure;
    }

    static <T> T resultOf(Future<T> done) {
        try {
            return done.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CompletionException(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked
                    ? unchecked
                    : new CompletionException(e.getCause());
        }
    }

    private void run(Callable<T> bot) {
        try {
            result.complete(bot.call());
        } catch (Exception | Error e) {
            stage.timeline.add("bot", "throws " + e.getClass().getName());
            unseenFailure.set(e);
            result.completeExceptionally(e);
        }
    }
}
