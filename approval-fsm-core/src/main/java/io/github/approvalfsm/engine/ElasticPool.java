package io.github.approvalfsm.engine;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The default executor. A fixed pool would let a few blocked callbacks stall every run, and a plain cached pool starts a
 * thread for each task of a burst.
 *
 * <p>This one has a single rule: while tasks wait, one more thread is on its way to them. So no task waits for another
 * that blocks, and the threads that are running take most of a burst before more can arrive. It needs no limit of its
 * own, because the messenger, the gateway and each listener have one.
 */
final class ElasticPool implements Executor {
    private static final long IDLE_SECONDS = 30;

    private final DaemonThreads threads = new DaemonThreads("worker");
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean threadIsComing = new AtomicBoolean();

    /** It rejects only once it is closed. A late task then gets a thread that ends with it. */
    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            threads,
            (work, closed) -> threads.newThread(work).start());

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        callThread();
    }

    private void callThread() {
        if (!tasks.isEmpty() && !threadIsComing.getAndSet(true)) {
            try {
                pool.execute(this::work);
            } catch (OutOfMemoryError noThread) {
                threadIsComing.set(false);
                EngineLog.LOG.error("No thread could be started, so the engine's tasks wait for one to become free");
            }
        }
    }

    private void work() {
        threadIsComing.set(false);
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            callThread();
            task.run();
            // Host code may leave its thread interrupted, which the next task must not inherit.
            Thread.interrupted();
        }
    }

    /** Lets the waiting tasks finish. */
    void close() {
        pool.shutdown();
        threads.awaitExit();
    }
}
