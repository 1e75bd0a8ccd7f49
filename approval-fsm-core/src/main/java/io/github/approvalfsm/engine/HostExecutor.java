package io.github.approvalfsm.engine;

import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The host's executor, made safe to rely on. A task may carry an outcome, so one that the executor refuses, drops or
 * leaves waiting runs on the engine's own threads instead.
 *
 * <p>A full pool may run a task on its caller, or block its caller, and that caller may be a click. So a courier thread
 * hands the tasks over. Beside the host's own scheduler they are handed over in place, because a test on virtual time
 * must be able to run everything on one thread.
 */
final class HostExecutor implements Executor {
    /** Nothing tells a dropped task from one that waits its turn, except time. */
    static final Duration START_WAIT = Duration.ofSeconds(1);

    private static final int MOST_UNDELIVERED = 100_000;

    private final Executor host;
    private final Executor fallback;
    private final Scheduler scheduler;
    private final boolean usesCourier;
    private final Set<Task> unstarted = Collections.synchronizedSet(new LinkedHashSet<>());
    private final DaemonThreads courierThreads = new DaemonThreads("courier");

    /**
     * Carries tasks to a pool, so that one which blocks its caller holds up neither a click nor the timers. A task that
     * the courier discards is one more that does not start in time.
     */
    private final ThreadPoolExecutor courier = new ThreadPoolExecutor(
            0,
            1,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MOST_UNDELIVERED),
            courierThreads,
            new ThreadPoolExecutor.DiscardPolicy());

    HostExecutor(Executor host, Executor fallback, Scheduler scheduler, boolean usesCourier) {
        this.host = host;
        this.fallback = fallback;
        this.scheduler = scheduler;
        this.usesCourier = usesCourier;
    }

    @Override
    public void execute(Runnable work) {
        Task task = new Task(work);
        if (courier.isShutdown()) {
            // No timer would look after it any more.
            task.takeBack();
        } else if (usesCourier) {
            task.watch();
            courier.execute(task::handOver);
        } else {
            task.handOver();
            task.watch();
        }
    }

    /** Returns a future that completes when the tasks that wait now have started. */
    CompletableFuture<Void> allStarted() {
        return CompletableFuture.allOf(
                List.copyOf(unstarted).stream().map(task -> task.started).toArray(CompletableFuture<?>[]::new));
    }

    void close() {
        courier.shutdownNow();
        List.copyOf(unstarted).forEach(Task::takeBack);
        courierThreads.awaitExit();
    }

    private final class Task {
        private final CompletableFuture<Boolean> started = new CompletableFuture<>();
        private final Runnable work;

        Task(Runnable work) {
            this.work = work;
        }

        void handOver() {
            Thread caller = Thread.currentThread();
            try {
                host.execute(() -> {
                    // A task that ran on the courier would hold up all the others.
                    if (usesCourier && Thread.currentThread().equals(caller)) {
                        takeBack();
                    } else {
                        runOnce();
                    }
                });
            } catch (Throwable refused) {
                takeBack();
            }
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Neither step can fail.
        void watch() {
            if (!started.isDone()) {
                unstarted.add(this);
                Scheduler.Timer timer = scheduler.schedule(START_WAIT, Scheduler.Purpose.PAUSE, this::takeBack);
                started.thenRun(() -> {
                    timer.cancel();
                    unstarted.remove(this);
                });
            }
        }

        void takeBack() {
            if (!started.isDone()) {
                fallback.execute(this::runOnce);
            }
        }

        private void runOnce() {
            if (started.complete(true)) {
                work.run();
            }
        }
    }
}
