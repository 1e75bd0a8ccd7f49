package io.github.approvalfsm.model;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An engine's gauges now, and its counts since it was built. */
public final class Stats {
    private final int openRuns;
    private final int closingRuns;
    private final long pendingRequests;
    private final long unconfirmedDecisions;
    private final Duration oldestPendingAge;
    private final Duration oldestUnconfirmedAge;
    private final Map<Outcome.Kind, Long> outcomes;
    private final Map<ClickResult.Reason, Long> refusedClicks;
    private final long confirmedDecisions;
    private final long failedWrites;
    private final long failedGatewayCalls;
    private final long abandonedDeliveries;
    private final long staleResults;
    private final long ignoredEvents;
    private final long droppedAuditEvents;
    private final long waitingWrites;
    private final Duration oldestWaitingWriteAge;
    private final boolean isPlatformDown;

    /** Makes one from its parts, as a test may. The accessors say what each part means. */
    public Stats(
            int openRuns,
            int closingRuns,
            long pendingRequests,
            long unconfirmedDecisions,
            Duration oldestPendingAge,
            Duration oldestUnconfirmedAge,
            Map<Outcome.Kind, Long> outcomes,
            Map<ClickResult.Reason, Long> refusedClicks,
            long confirmedDecisions,
            long failedWrites,
            long failedGatewayCalls,
            long abandonedDeliveries,
            long staleResults,
            long ignoredEvents,
            long droppedAuditEvents) {
        this(
                openRuns,
                closingRuns,
                pendingRequests,
                unconfirmedDecisions,
                oldestPendingAge,
                oldestUnconfirmedAge,
                outcomes,
                refusedClicks,
                confirmedDecisions,
                failedWrites,
                failedGatewayCalls,
                abandonedDeliveries,
                staleResults,
                ignoredEvents,
                droppedAuditEvents,
                0,
                Duration.ZERO,
                false);
    }

    private Stats(
            int openRuns,
            int closingRuns,
            long pendingRequests,
            long unconfirmedDecisions,
            Duration oldestPendingAge,
            Duration oldestUnconfirmedAge,
            Map<Outcome.Kind, Long> outcomes,
            Map<ClickResult.Reason, Long> refusedClicks,
            long confirmedDecisions,
            long failedWrites,
            long failedGatewayCalls,
            long abandonedDeliveries,
            long staleResults,
            long ignoredEvents,
            long droppedAuditEvents,
            long waitingWrites,
            Duration oldestWaitingWriteAge,
            boolean isPlatformDown) {
        this.openRuns = openRuns;
        this.closingRuns = closingRuns;
        this.pendingRequests = pendingRequests;
        this.unconfirmedDecisions = unconfirmedDecisions;
        this.oldestPendingAge = oldestPendingAge;
        this.oldestUnconfirmedAge = oldestUnconfirmedAge;
        this.outcomes = Collections.unmodifiableMap(new LinkedHashMap<>(outcomes));
        this.refusedClicks = Collections.unmodifiableMap(new LinkedHashMap<>(refusedClicks));
        this.confirmedDecisions = confirmedDecisions;
        this.failedWrites = failedWrites;
        this.failedGatewayCalls = failedGatewayCalls;
        this.abandonedDeliveries = abandonedDeliveries;
        this.staleResults = staleResults;
        this.ignoredEvents = ignoredEvents;
        this.droppedAuditEvents = droppedAuditEvents;
        this.waitingWrites = waitingWrites;
        this.oldestWaitingWriteAge = oldestWaitingWriteAge;
        this.isPlatformDown = isPlatformDown;
    }

    /** Returns a copy that holds the gauges of the write budget. */
    public Stats withWriteBudget(long waitingWrites, Duration oldestWaitingWriteAge, boolean isPlatformDown) {
        return new Stats(
                openRuns,
                closingRuns,
                pendingRequests,
                unconfirmedDecisions,
                oldestPendingAge,
                oldestUnconfirmedAge,
                outcomes,
                refusedClicks,
                confirmedDecisions,
                failedWrites,
                failedGatewayCalls,
                abandonedDeliveries,
                staleResults,
                ignoredEvents,
                droppedAuditEvents,
                waitingWrites,
                oldestWaitingWriteAge,
                isPlatformDown);
    }

    /** Returns runs that are open. */
    public int openRuns() {
        return openRuns;
    }

    /** Returns ended runs whose card is still being finished. */
    public int closingRuns() {
        return closingRuns;
    }

    /** Returns requests that are queued, shown or resolving. */
    public long pendingRequests() {
        return pendingRequests;
    }

    /** Returns verdicts that the gateway has yet to confirm, the engine's own rejections included. */
    public long unconfirmedDecisions() {
        return unconfirmedDecisions;
    }

    /** Returns how long the oldest pending request has waited; zero if there is none. */
    public Duration oldestPendingAge() {
        return oldestPendingAge;
    }

    /** Returns how long the oldest unconfirmed verdict has waited; zero if there is none. */
    public Duration oldestUnconfirmedAge() {
        return oldestUnconfirmedAge;
    }

    /** Returns ended requests, with an entry for every kind. */
    public Map<Outcome.Kind, Long> outcomes() {
        return outcomes;
    }

    /** Returns refused clicks, with an entry for every reason. */
    public Map<ClickResult.Reason, Long> refusedClicks() {
        return refusedClicks;
    }

    /** Returns people's decisions that were confirmed; without a gateway, each at once. */
    public long confirmedDecisions() {
        return confirmedDecisions;
    }

    /** Returns card writes that failed or timed out. */
    public long failedWrites() {
        return failedWrites;
    }

    /** Returns gateway calls that failed, timed out, or replied anything but {@code ACCEPTED}. */
    public long failedGatewayCalls() {
        return failedGatewayCalls;
    }

    /** Returns cards and verdicts that were given up. */
    public long abandonedDeliveries() {
        return abandonedDeliveries;
    }

    /** Returns results that came for an older version, an earlier attempt or a request that had ended. */
    public long staleResults() {
        return staleResults;
    }

    /** Returns calls that asked for a move that the transition table forbids. */
    public long ignoredEvents() {
        return ignoredEvents;
    }

    /** Returns events that a listener missed, because it had fallen behind. */
    public long droppedAuditEvents() {
        return droppedAuditEvents;
    }

    /** Returns failed writes and failed gateway calls together. */
    public long failedAttempts() {
        return failedWrites + failedGatewayCalls;
    }

    /** Returns how many writes wait for their turn in the write budget. */
    public long waitingWrites() {
        return waitingWrites;
    }

    /** Returns how long the oldest of those has waited; zero if there is none. */
    public Duration oldestWaitingWriteAge() {
        return oldestWaitingWriteAge;
    }

    /** Returns whether writes are failing in several chats, so that only probes go out. */
    public boolean isPlatformDown() {
        return isPlatformDown;
    }

    private List<Object> parts() {
        return List.of(
                openRuns,
                closingRuns,
                pendingRequests,
                unconfirmedDecisions,
                oldestPendingAge,
                oldestUnconfirmedAge,
                outcomes,
                refusedClicks,
                confirmedDecisions,
                failedWrites,
                failedGatewayCalls,
                abandonedDeliveries,
                staleResults,
                ignoredEvents,
                droppedAuditEvents,
                waitingWrites,
                oldestWaitingWriteAge,
                isPlatformDown);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Stats that && parts().equals(that.parts()));
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "Stats" + parts();
    }
}
