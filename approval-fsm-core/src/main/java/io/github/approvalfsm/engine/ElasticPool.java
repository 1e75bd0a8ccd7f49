package io.github.approvalfsm.engine;

import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The default executor. A fixed pool would let a few blocked callbacks stall every run, and a cached one starts a
 * thread for each task of a burst. This one keeps a few threads, and doubles them only while tasks wait and the
 * threads that it has are blocked. It needs no limit of its own: each port and each listener has one, and what remains
 * is one thread for each outcome whose chained code blocks.
 */
final class ElasticPool implements Executor {
    private static final int USUAL_THREADS = Math.max(4, Runtime.getRuntime().availableProcessors());

    private static final Duration CHECK_EVERY = Duration.ofMillis(20);
    private static final int FEW_TASKS = 4;
    private static final long IDLE_SECONDS = 30;

    private final Scheduler scheduler;
    private final DaemonThreads threads = new DaemonThreads("worker");
    private final ThreadPoolExecutor pool;
    private final AtomicBoolean watching = new AtomicBoolean();

    ElasticPool(Scheduler scheduler) {
        this.scheduler = scheduler;
        // The queue has no bound, so only a closed pool rejects. A straggler then gets a thread for itself.
        pool = new ThreadPoolExecutor(
                USUAL_THREADS,
                Integer.MAX_VALUE,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                threads,
                (task, closed) -> threads.newThread(task).start());
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
        watch();
    }

    private void watch() {
        if (!pool.getQueue().isEmpty() && !watching.get() && watching.compareAndSet(false, true)) {
            long completed = pool.getCompletedTaskCount();
            scheduler.schedule(CHECK_EVERY, Scheduler.Purpose.PAUSE, () -> check(completed));
        }
    }

    private void check(long completedBefore) {
        int size = pool.getPoolSize();
        int waiting = pool.getQueue().size();
        long completed = pool.getCompletedTaskCount() - completedBefore;
        // The engine's own tasks take microseconds, so threads that finish this few are held up by host code.
        boolean heldUp = pool.getActiveCount() >= size && completed < waiting && completed < (long) size * FEW_TASKS;
        if (waiting == 0) {
            resize(USUAL_THREADS);
        } else if (heldUp) {
            resize(size + Math.min(size, waiting));
        }
        watching.set(false);
        watch();
    }

    private void resize(int size) {
        pool.setCorePoolSize(Math.max(USUAL_THREADS, size));
    }

    /** Lets the queued tasks finish. Nothing will watch them any more, so each may have a thread now. */
    void close() {
        resize(pool.getPoolSize() + pool.getQueue().size());
        pool.shutdown();
        threads.awaitExit();
    }
}
