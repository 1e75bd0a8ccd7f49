package io.github.approvalfsm;

import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.Settings;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.Masker;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The parts that all runs of one {@link Approvals} share, and the order in which they shut down. */
final class Engine {
    final Settings settings;
    final Names names;
    final Threads threads;
    final Registry registry;
    final Calls calls;
    final Masker masker;
    final Telemetry telemetry = new Telemetry();
    final List<AuditFeed> feeds;

    Engine(
            Settings settings,
            Names names,
            Threads threads,
            Registry registry,
            Calls calls,
            Masker masker,
            List<ApprovalListener> listeners) {
        this.settings = settings;
        this.names = names;
        this.threads = threads;
        this.registry = registry;
        this.calls = calls;
        this.masker = masker;
        feeds = listeners.stream()
                .map(listener -> new AuditFeed(listener, threads, telemetry))
                .toList();
    }

    /** Does what a step left to do. Called with no lock held. */
    void perform(Run run, Effect effect) {
        if (effect instanceof Effect.Write write) {
            threads.execute(() -> calls.write(run, write));
        } else if (effect instanceof Effect.Call call) {
            threads.execute(() -> calls.resolve(run, call));
        } else if (effect instanceof Effect.Deliver deliver) {
            // One task each, so that code chained to one outcome cannot hold up another.
            threads.execute(() -> deliver.waiter().deliver(deliver.outcome()));
        } else if (effect == Effect.Notice.EXPIRED_ON_CARD && telemetry.shouldAdviseOnClicks()) {
            threads.execute(calls::adviseOnClicks);
        }
    }

    void close() {
        if (!registry.close()) {
            return;
        }
        Duration limit = Duration.ofMillis(settings.millis(Timing.SHUTDOWN_WAIT));
        List<Run> runs = registry.all().stream()
                .sorted(Comparator.comparing(run -> run.id().key()))
                .toList();
        try {
            CompletableFuture<?>[] delivered = runs.stream().map(Run::shutDown).toArray(CompletableFuture<?>[]::new);
            threads.scheduler().await(CompletableFuture.allOf(delivered), limit);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            runs.forEach(Run::abandon);
            threads.close();
        }
    }
}
