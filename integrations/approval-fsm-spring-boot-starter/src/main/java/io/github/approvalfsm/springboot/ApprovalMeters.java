package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Stats;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Gives {@link Approvals#stats()} to Micrometer. */
final class ApprovalMeters implements MeterBinder {
    private static final String PREFIX = "approvals.";

    /** Reading the stats visits every run, so all the meters of one scrape share a reading. */
    private static final long REUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Supplier<Stats> source;
    private final Clock clock;
    private @Nullable Stats last;
    private long readAt;

    ApprovalMeters(Supplier<Stats> source, Clock clock) {
        this.source = source;
        this.clock = clock;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        gauge(registry, "runs.open", Stats::openRuns);
        gauge(registry, "runs.closing", Stats::closingRuns);
        gauge(registry, "requests.pending", Stats::pendingRequests);
        age(registry, "requests.pending.age", Stats::oldestPendingAge);
        gauge(registry, "decisions.unconfirmed", Stats::unconfirmedDecisions);
        age(registry, "decisions.unconfirmed.age", Stats::oldestUnconfirmedAge);
        gauge(registry, "writes.waiting", Stats::waitingWrites);
        age(registry, "writes.waiting.age", Stats::oldestWaitingWriteAge);
        gauge(registry, "platform.down", stats -> stats.isPlatformDown() ? 1 : 0);

        for (Outcome.Kind kind : Outcome.Kind.values()) {
            counter(registry, "outcomes", stats -> stats.outcomes().getOrDefault(kind, 0L), "kind", tag(kind));
        }
        for (ClickResult.Reason reason : ClickResult.Reason.values()) {
            counter(
                    registry,
                    "clicks.refused",
                    stats -> stats.refusedClicks().getOrDefault(reason, 0L),
                    "reason",
                    tag(reason));
        }
        counter(registry, "decisions.confirmed", Stats::confirmedDecisions);
        counter(registry, "writes.failed", Stats::failedWrites);
        counter(registry, "gateway.calls.failed", Stats::failedGatewayCalls);
        counter(registry, "deliveries.abandoned", Stats::abandonedDeliveries);
        counter(registry, "replies.abandoned", Stats::abandonedReplies);
        counter(registry, "audit.events.dropped", Stats::droppedAuditEvents);
    }

    private void gauge(MeterRegistry registry, String name, ToLongFunction<Stats> value) {
        Gauge.builder(PREFIX + name, this, meters -> (double) value.applyAsLong(meters.stats()))
                .register(registry);
    }

    private void age(MeterRegistry registry, String name, Function<Stats, Duration> value) {
        TimeGauge.builder(PREFIX + name, this, TimeUnit.MILLISECONDS, meters ->
                        (double) value.apply(meters.stats()).toMillis())
                .register(registry);
    }

    private void counter(MeterRegistry registry, String name, ToLongFunction<Stats> value, String... tags) {
        FunctionCounter.builder(PREFIX + name, this, meters -> (double) value.applyAsLong(meters.stats()))
                .tags(tags)
                .register(registry);
    }

    private synchronized Stats stats() {
        long now = clock.monotonicTime();
        if (last == null || now - readAt >= REUSE_NANOS) {
            last = source.get();
            readAt = now;
        }
        return last;
    }

    private static String tag(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
