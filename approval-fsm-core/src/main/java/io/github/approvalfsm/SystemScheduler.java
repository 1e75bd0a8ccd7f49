package io.github.approvalfsm;

import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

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
        Alarm alarm = new Alarm(task);
        alarm.scheduled =
                timers.schedule(alarm, Math.min(delay.toNanos(), LONGEST_SLEEP.toNanos()), TimeUnit.NANOSECONDS);
        return alarm;
    }

    /** Both the task and its handle, since every open run holds one. */
    private static final class Alarm implements Callable<Boolean>, Timer {
        private final Runnable task;
        private @Nullable Future<?> scheduled;

        Alarm(Runnable task) {
            this.task = task;
        }

        @Override
        public Boolean call() {
            Threads.runLogged(task);
            return true;
        }

        @Override
        public void cancel() {
            Objects.requireNonNull(scheduled).cancel(false);
        }
    }

    void close() {
        timers.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        timers.shutdown();
        threads.awaitExit();
    }
}
