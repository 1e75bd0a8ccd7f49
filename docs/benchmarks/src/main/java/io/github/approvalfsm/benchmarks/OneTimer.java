package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Virtual time for one run at a time, on one thread. A run has at most one timer, so no queue is needed. */
final class OneTimer implements Scheduler {
    private long nanos;
    private @Nullable Task next;

    @Override
    public Instant now() {
        return Instant.EPOCH.plusNanos(nanos);
    }

    @Override
    public long nanoTime() {
        return nanos;
    }

    @Override
    public Timer schedule(Duration delay, Purpose purpose, Runnable work) {
        Checks.require(next == null, "only one timer is set");
        next = new Task(nanos + delay.toNanos(), work);
        return next;
    }

    /** Fires timers until none is set, then lets a second pass. */
    void runUntilIdle() {
        for (Task task = next; task != null; task = next) {
            next = null;
            nanos = task.dueAt;
            task.work.run();
        }
        nanos += TimeUnit.SECONDS.toNanos(1);
    }

    private final class Task implements Timer {
        private final long dueAt;
        private final Runnable work;

        Task(long dueAt, Runnable work) {
            this.dueAt = dueAt;
            this.work = work;
        }

        @Override
        public void cancel() {
            if (next == this) {
                next = null;
            }
        }
    }
}
