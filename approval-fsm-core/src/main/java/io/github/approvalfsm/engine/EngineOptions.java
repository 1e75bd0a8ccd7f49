package io.github.approvalfsm.engine;

import io.github.approvalfsm.machine.Settings;
import io.github.approvalfsm.machine.card.CardRules;
import io.github.approvalfsm.machine.requests.RequestRules;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.machine.time.Timings;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteLimits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What the host chose on the builder. A null gateway, executor or scheduler means none, or the engine's own. */
public record EngineOptions(
        Messenger messenger,
        @Nullable Gateway gateway,
        List<ApprovalListener> listeners,
        @Nullable Executor executor,
        @Nullable Scheduler scheduler,
        Masker masker,
        boolean masksReplies,
        Map<Timing, Duration> timings,
        boolean requestsExpire,
        boolean reminds,
        int maxOpenRuns,
        int maxPendingPerRun,
        int maxPendingText,
        int maxIdsPerRun) {
    Settings settings(String instance, WriteLimits limits, Set<Messenger.Extra> extras) {
        Timings millis = new Timings(timings);
        if (millis.of(Timing.SHORTEST_BACKOFF) > millis.of(Timing.LONGEST_BACKOFF)) {
            throw new IllegalArgumentException("SHORTEST_BACKOFF is longer than LONGEST_BACKOFF");
        }
        long timeout = requestsExpire ? millis.of(Timing.REQUEST_TIMEOUT) : Moment.NEVER;
        return new Settings(
                new RequestRules(
                        instance,
                        gateway != null,
                        timeout,
                        millis.of(Timing.DOUBLE_TAP),
                        maxPendingPerRun,
                        maxIdsPerRun),
                new CardRules(
                        millis,
                        messenger.cardLifetime().map(Duration::toMillis).orElse(Moment.NEVER),
                        spacing(millis, limits),
                        limits.clicksUndoWrites(),
                        reminds && extras.contains(Messenger.Extra.REMINDERS),
                        extras.contains(Messenger.Extra.FILES),
                        extras.contains(Messenger.Extra.TASK_CARDS)));
    }

    /** A card has one write in flight, so spacing its writes evenly is all that a limit for each card needs. */
    private static long spacing(Timings timings, WriteLimits limits) {
        return limits.limits().stream()
                .filter(limit -> limit.scope() == LimitScope.CARD)
                .mapToLong(limit -> limit.window().toMillis() / limit.count() + 1)
                .reduce(timings.of(Timing.WRITE_SPACING), Math::max);
    }
}
