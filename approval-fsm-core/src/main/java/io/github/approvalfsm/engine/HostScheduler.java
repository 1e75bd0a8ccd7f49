package io.github.approvalfsm.engine;

import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** The host's scheduler, with timers that cannot fail: the step that asks for one is committed already. */
record HostScheduler(Scheduler host, Scheduler fallback) implements Scheduler {
    @Override
    public Instant now() {
        return host.now();
    }

    @Override
    public long nanoTime() {
        return host.nanoTime();
    }

    @Override
    public long jitterSeed() {
        return host.jitterSeed();
    }

    @Override
    public void await(CompletableFuture<?> done, Duration limit) throws InterruptedException {
        host.await(done, limit);
    }

    @Override
    public Timer schedule(Duration delay, Purpose purpose, Runnable task) {
        try {
            Timer timer = host.schedule(delay, purpose, task);
            return () -> EngineLog.runLogged(() -> timer.cancel());
        } catch (Throwable refused) {
            return fallback.schedule(delay, purpose, task);
        }
    }
}
