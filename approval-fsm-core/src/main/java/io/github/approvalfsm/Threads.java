package io.github.approvalfsm;

import io.github.approvalfsm.machine.Moment;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where an engine's work runs: the host's executor and scheduler if it gave them, else the engine's own. */
final class Threads implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(Approvals.class);

    private final SystemScheduler ownScheduler = new SystemScheduler();
    private final ElasticPool ownPool = new ElasticPool(ownScheduler);
    private final Executor executor;
    private final Scheduler scheduler;
    private final long startNanos;

    Threads(@Nullable Executor executor, @Nullable Scheduler scheduler) {
        this.executor = executor != null ? executor : ownPool;
        this.scheduler = scheduler != null ? scheduler : ownScheduler;
        startNanos = this.scheduler.nanoTime();
    }

    /** Runs a task whose caller would swallow its failure. */
    static void runLogged(Runnable task) {
        try {
            task.run();
        } catch (Throwable thrown) {
            LOG.error("An engine task failed with {}", Telemetry.withoutMessage(thrown));
        }
    }

    Moment now() {
        return new Moment(
                TimeUnit.NANOSECONDS.toMillis(scheduler.nanoTime() - startNanos),
                scheduler.now().toEpochMilli());
    }

    Scheduler scheduler() {
        return scheduler;
    }

    /** Never loses a task, since it may carry an outcome (P3). */
    @Override
    public void execute(Runnable task) {
        Runnable logged = () -> runLogged(task);
        try {
            executor.execute(logged);
        } catch (RuntimeException rejected) {
            ownPool.execute(logged);
        }
    }

    /** Never fails, since the step that asks for the timer is committed and has effects to perform. */
    Scheduler.Timer schedule(Duration delay, Scheduler.Purpose purpose, Runnable task) {
        try {
            return scheduler.schedule(delay, purpose, task);
        } catch (RuntimeException rejected) {
            return ownScheduler.schedule(delay, purpose, task);
        }
    }

    void close() {
        ownPool.close();
        ownScheduler.close();
    }
}
