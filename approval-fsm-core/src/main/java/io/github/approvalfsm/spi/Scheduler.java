package io.github.approvalfsm.spi;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * The engine's only source of time. The default is the system's clock and one daemon thread; the testkit's is virtual.
 *
 * <p>Every method but {@link #await} may be called from any thread under a run's lock, so it must return quickly and
 * must not call the engine.
 */
public interface Scheduler {
    /** Returns the date and time. It is read at every event, and may jump either way. */
    Instant now();

    /** Returns a time that never goes backwards, from any origin. */
    long nanoTime();

    /**
     * Runs {@code task} once, on any thread but never inside this call, when {@code delay} has passed. Running it early
     * is harmless. A run has at most one timer, for the next thing that it waits for.
     */
    Timer schedule(Duration delay, Purpose purpose, Runnable task);

    /** Returns the seed of a new run's backoff jitter. Random by default; fix it to make a test repeatable. */
    default long jitterSeed() {
        return ThreadLocalRandom.current().nextLong();
    }

    /**
     * Returns when {@code done} is complete or {@code limit} has passed. Called by the thread that closes the engine.
     * By default it blocks; a virtual scheduler moves its time instead.
     */
    default void await(CompletableFuture<?> done, Duration limit) throws InterruptedException {
        CountDownLatch latch = new CountDownLatch(1);
        var unused = done.whenComplete((result, error) -> latch.countDown());
        var unusedInTime = latch.await(limit.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** A scheduled task. */
    @FunctionalInterface
    interface Timer {
        /** Forgets the task. It is harmless if the task runs all the same. */
        void cancel();
    }

    /** What a timer waits for, so that virtual time knows what it may skip. In a tie the later constant is given. */
    enum Purpose {
        /** A pause between writes, a repaint, or an ended run's last moments. */
        PAUSE,
        /** The backoff after a failed call. */
        RETRY,
        /** The timeout of a call that has no result yet. */
        TIMEOUT,
        /** A request's expiry, reminder or escalation, or the moment when a resolution or a card is given up. */
        EXPIRY
    }
}
