package io.github.approvalfsm.testkit.time;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;

/** A bot's code on a thread of its own, and the failure that no test has seen yet. */
public final class RunningBot<T> {
    private final TestContext context;
    private final Waits waits;
    private final Thread thread;
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final AtomicReference<Throwable> unseenFailure = new AtomicReference<>();

    public RunningBot(TestContext context, Waits waits, Callable<T> bot) {
        this.context = context;
        this.waits = waits;
        thread = new Thread(() -> run(bot), "approval-kit-bot");
        thread.setDaemon(true);
    }

    public T await() {
        waits.awaitUntil("the bot to end", result::isDone);
        unseenFailure.set(null);
        return resultOf(result);
    }

    public void interrupt() {
        context.timeline.add("test", "interrupts the bot");
        thread.interrupt();
    }

    public boolean isDone() {
        return result.isDone();
    }

    public void start() {
        context.bots.add(this);
        thread.start();
        context.bots.comeToRest();
    }

    Thread thread() {
        return thread;
    }

    boolean hasUnseenFailure() {
        return isDone() && unseenFailure.get() != null;
    }

    public void reportUnseenFailure() {
        Throwable failure = isDone() ? unseenFailure.getAndSet(null) : null;
        if (failure != null) {
            context.report("The bot's thread", failure);
        }
    }

    public AssertionError stillRunning() {
        Throwable where = new Throwable("it is here");
        where.setStackTrace(thread.getStackTrace());
        AssertionError failure = context.failure("The bot's thread is still running after the engine was closed.");
        failure.initCause(where);
        return failure;
    }

    public static <T> T resultOf(Future<T> done) {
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
            context.timeline.add("bot", "throws " + e.getClass().getName());
            unseenFailure.set(e);
            result.completeExceptionally(e);
        }
    }
}
