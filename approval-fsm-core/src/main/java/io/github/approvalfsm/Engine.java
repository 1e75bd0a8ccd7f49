package io.github.approvalfsm;

import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.Settings;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.Masker;
import java.time.Duration;
import java.util.ArrayList;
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
            calls.write(run, write);
        } else if (effect instanceof Effect.Call call) {
            calls.resolve(run, call);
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
            List<CompletableFuture<Boolean>> finished = new ArrayList<>();
            runs.forEach(run -> finished.add(run.shutDown()));
            feeds.forEach(feed -> finished.add(feed.drained()));
            threads.scheduler().await(CompletableFuture.allOf(finished.toArray(CompletableFuture<?>[]::new)), limit);
            runs.forEach(Run::abandon);
            threads.awaitLastTasks();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            runs.forEach(Run::abandon);
            feeds.forEach(AuditFeed::close);
            threads.close();
        }
    }

    /** Returns whether a listener is so far behind that the trail of a new request might not fit. */
    boolean isAuditBehind() {
        return feeds.stream().anyMatch(AuditFeed::isFull);
    }
}
