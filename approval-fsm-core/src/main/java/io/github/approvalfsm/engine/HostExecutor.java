package io.github.approvalfsm.engine;

import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The host's executor, made safe to rely on. A task may carry an outcome, so one that the executor refuses, drops or
 * leaves waiting runs on the engine's own threads instead.
 */
final class HostExecutor implements Executor {
    /** Nothing tells a dropped task from one that waits its turn, except time. */
    static final Duration START_WAIT = Duration.ofSeconds(1);

    private final Executor host;
    private final Executor fallback;
    private final Scheduler scheduler;

    /** Whether the host's executor has threads of its own. A direct one has none, and runs each task in place. */
    private volatile boolean isPool;

    /** Oldest first. */
    private final Set<Task> unstarted = new LinkedHashSet<>();

    private Scheduler.@Nullable Timer timer;
    private @Nullable CompletableFuture<Boolean> allStarted;

    HostExecutor(Executor host, Executor fallback, Scheduler scheduler) {
        this.host = host;
        this.fallback = fallback;
        this.scheduler = scheduler;
        isPool = host instanceof ThreadPoolExecutor;
    }

    @Override
    public void execute(Runnable work) {
        Task task = new Task(work);
        try {
            host.execute(task);
            task.submitter = null;
            watch(task);
        } catch (Throwable refused) {
            fallback.execute(task::runOnce);
        }
    }

    /** Returns a future that completes when no task waits to start. */
    synchronized CompletableFuture<Boolean> allStarted() {
        allStarted = unstarted.isEmpty() ? CompletableFuture.completedFuture(true) : new CompletableFuture<>();
        return allStarted;
    }

    /** Takes back every task that has not started, since no timer will look at them again. */
    void close() {
        takeBack(Duration.ZERO);
    }

    private synchronized void watch(Task task) {
        if (!task.started.get()) {
            task.waitsSince = scheduler.nanoTime();
            unstarted.add(task);
            updateTimer();
        }
    }

    private synchronized void forget(Task task) {
        if (unstarted.remove(task)) {
            updateTimer();
        }
    }

    private synchronized void takeBack(Duration waited) {
        cancelTimer();
        long now = scheduler.nanoTime();
        for (Iterator<Task> tasks = unstarted.iterator(); tasks.hasNext(); ) {
            Task task = tasks.next();
            if (now - task.waitsSince < waited.toNanos()) {
                break;
            }
            tasks.remove();
            fallback.execute(task::runOnce);
        }
        updateTimer();
    }

    private void updateTimer() {
        if (unstarted.isEmpty()) {
            cancelTimer();
            if (allStarted != null) {
                allStarted.complete(true);
            }
        } else if (timer == null) {
            Duration left = START_WAIT.minusNanos(
                    scheduler.nanoTime() - unstarted.iterator().next().waitsSince);
            timer = scheduler.schedule(left, Scheduler.Purpose.PAUSE, () -> takeBack(START_WAIT));
        }
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private final class Task implements Runnable {
        private final Runnable work;
        private final AtomicBoolean started = new AtomicBoolean();
        private long waitsSince;

        /** The thread that is handing this task over; null once it has. */
        private volatile @Nullable Thread submitter = Thread.currentThread();

        Task(Runnable work) {
            this.work = work;
        }

        @Override
        public void run() {
            if (!Thread.currentThread().equals(submitter)) {
                isPool = true;
                runOnce();
            } else if (isPool) {
                // A full pool hands the task back to its caller, which may be a click that must be answered at once.
                fallback.execute(this::runOnce);
            } else {
                runOnce();
            }
        }

        private void runOnce() {
            if (started.compareAndSet(false, true)) {
                forget(this);
                work.run();
            }
        }
    }
}
