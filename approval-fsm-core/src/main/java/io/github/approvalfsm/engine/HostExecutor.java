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

    private enum Nature {
        UNKNOWN,
        /** It runs each task in place, as a test's may. */
        DIRECT,
        /** It has threads of its own, so it can be full, and may then run a task in place or block its caller. */
        POOL
    }

    private final Executor host;
    private final Executor fallback;
    private final Scheduler scheduler;

    private final boolean runsOnRealTime;
    private volatile Nature nature;

    /** Oldest first. */
    private final Set<Task> unstarted = new LinkedHashSet<>();

    private final Set<Task> toHandOver = new LinkedHashSet<>();
    private boolean handingOver;
    private Scheduler.@Nullable Timer timer;
    private @Nullable CompletableFuture<Boolean> allStarted;

    HostExecutor(Executor host, Executor fallback, Scheduler scheduler, boolean runsOnRealTime) {
        this.host = host;
        this.fallback = fallback;
        this.scheduler = scheduler;
        this.runsOnRealTime = runsOnRealTime;
        nature = host instanceof ThreadPoolExecutor ? Nature.POOL : Nature.UNKNOWN;
    }

    @Override
    public void execute(Runnable work) {
        Task task = new Task(work);
        if (nature == Nature.POOL && runsOnRealTime) {
            handOverLater(task);
        } else {
            handOver(task);
            watch(task);
        }
    }

    private void handOver(Task task) {
        task.submitter = Thread.currentThread();
        try {
            host.execute(task);
        } catch (Throwable refused) {
            fallback.execute(task::runOnce);
        }
        task.submitter = null;
    }

    /** One of the engine's threads calls the pool, so that a pool which blocks holds up neither a click nor the timers. */
    private synchronized void handOverLater(Task task) {
        watch(task);
        toHandOver.add(task);
        if (!handingOver) {
            handingOver = true;
            fallback.execute(() -> {
                for (Task next = nextToHandOver(); next != null; next = nextToHandOver()) {
                    handOver(next);
                }
            });
        }
    }

    private synchronized @Nullable Task nextToHandOver() {
        Task next = toHandOver.stream().findFirst().orElse(null);
        handingOver = toHandOver.remove(next);
        return next;
    }

    /** Behind a wrapper, only the stack tells a full pool that hands a task back from an executor that is direct. */
    private static boolean isInsideFullPool() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("rejectedExecution")));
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
            toHandOver.remove(task);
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
        private final Thread creator = Thread.currentThread();
        private long waitsSince;

        /** The thread that is handing this task over, while one is. */
        private volatile @Nullable Thread submitter;

        Task(Runnable work) {
            this.work = work;
        }

        @Override
        public void run() {
            boolean inPlace = Thread.currentThread().equals(submitter);
            if (nature == Nature.UNKNOWN && inPlace) {
                nature = isInsideFullPool() ? Nature.POOL : Nature.DIRECT;
            } else if (!Thread.currentThread().equals(creator) && !inPlace) {
                nature = Nature.POOL;
            }
            if (inPlace && nature == Nature.POOL) {
                // The caller may be a click, which must be answered at once.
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
