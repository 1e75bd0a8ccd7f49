package io.github.approvalfsm.model;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * An engine's gauges now, and its counts since it was built. An age is zero if nothing waits. Later versions may add
 * components, so get one from the engine and do not construct it.
 *
 * @param openRuns runs that are open
 * @param closingRuns ended runs whose cards are still being finished
 * @param pendingRequests requests that are queued, shown or resolving
 * @param unconfirmedDecisions resolutions that the gateway has yet to confirm, the engine's own rejections included
 * @param oldestPendingAge how long the oldest pending request has waited
 * @param oldestUnconfirmedAge how long the oldest unconfirmed resolution has waited
 * @param outcomes ended requests, with an entry for every kind
 * @param refusedClicks refused clicks, with an entry for every reason
 * @param confirmedDecisions people's decisions that were confirmed; without a gateway, each at once
 * @param failedWrites card writes that failed or timed out
 * @param failedGatewayCalls gateway calls that failed, timed out, or replied anything but {@code ACCEPTED}
 * @param abandonedDeliveries cards and resolutions that were given up
 * @param abandonedReplies replies that were given up or turned away, so that a person may have had no response
 * @param staleResults results that came for an older version, an earlier attempt or a request that had ended
 * @param ignoredEvents calls that asked for a move that the transition table forbids
 * @param droppedAuditEvents events that a listener missed, because it had fallen behind
 * @param waitingWrites writes and replies that wait for their turn in the write budget
 * @param oldestWaitingWriteAge how long the oldest of those has waited
 * @param isPlatformDown whether writes are failing in several chats, so that only probes go out
 */
public record Stats(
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
        long abandonedReplies,
        long staleResults,
        long ignoredEvents,
        long droppedAuditEvents,
        long waitingWrites,
        Duration oldestWaitingWriteAge,
        boolean isPlatformDown) {
    /** Copies the maps, in the order of their keys. */
    public Stats {
        outcomes = Collections.unmodifiableMap(new TreeMap<>(outcomes));
        refusedClicks = Collections.unmodifiableMap(new TreeMap<>(refusedClicks));
    }

    /** Returns failed writes and failed gateway calls together. */
    public long failedAttempts() {
        return failedWrites + failedGatewayCalls;
    }
}
