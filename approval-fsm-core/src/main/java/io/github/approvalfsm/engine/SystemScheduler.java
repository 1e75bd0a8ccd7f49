package io.github.approvalfsm.engine;

import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Real time, with one daemon thread that starts with the first timer. */
final class SystemScheduler implements Scheduler {
    /** A sleeping timer misses a suspend or a change of the wall clock, so it looks again this often. */
    private static final Duration LONGEST_SLEEP = Duration.ofMinutes(1);

    private final DaemonThreads threads = new DaemonThreads("timer");
    private final ScheduledThreadPoolExecutor timers =
            new ScheduledThreadPoolExecutor(1, threads, new ThreadPoolExecutor.DiscardPolicy());

    SystemScheduler() {
        // A cancelled timer would otherwise hold its run until its time came.
        timers.setRemoveOnCancelPolicy(true);
    }

    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public Timer schedule(Duration delay, Purpose purpose, Runnable task) {
        long nanos = Math.min(delay.toNanos(), LONGEST_SLEEP.toNanos());
        Future<?> scheduled = timers.schedule(() -> EngineLog.runLogged(task), nanos, TimeUnit.NANOSECONDS);
        return () -> scheduled.cancel(false);
    }

    void close() {
        timers.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        timers.shutdown();
        threads.awaitExit();
    }
}
