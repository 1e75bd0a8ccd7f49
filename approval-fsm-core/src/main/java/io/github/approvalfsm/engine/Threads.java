package io.github.approvalfsm.engine;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.spi.Scheduler;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Where an engine's work runs: the host's executor and scheduler if it gave them, else the engine's own. */
public final class Threads implements Executor {
    private final SystemScheduler ownScheduler = new SystemScheduler();
    private final ElasticPool ownPool = new ElasticPool();
    private final @Nullable HostExecutor hostExecutor;
    private final Scheduler scheduler;
    private final long startNanos;

    Threads(@Nullable Executor executor, @Nullable Scheduler scheduler) {
        this.scheduler = scheduler != null ? new HostScheduler(scheduler, ownScheduler) : ownScheduler;
        hostExecutor = executor != null ? new HostExecutor(executor, ownPool, this.scheduler, scheduler == null) : null;
        startNanos = this.scheduler.nanoTime();
    }

    Moment now() {
        return new Moment(monotonic(), scheduler.now().toEpochMilli());
    }

    public long monotonic() {
        return TimeUnit.NANOSECONDS.toMillis(scheduler.nanoTime() - startNanos);
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    @Override
    public void execute(Runnable task) {
        Executor executor = hostExecutor != null ? hostExecutor : ownPool;
        executor.execute(() -> EngineLog.runLogged(task));
    }

    /** Gives the host's executor its usual time to start the last tasks. */
    void awaitLastTasks() throws InterruptedException {
        if (hostExecutor != null) {
            scheduler.await(hostExecutor.allStarted(), HostExecutor.START_WAIT);
        }
    }

    void close() {
        if (hostExecutor != null) {
            hostExecutor.close();
        }
        ownPool.close();
        ownScheduler.close();
    }
}
