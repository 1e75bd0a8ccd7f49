package io.github.approvalfsm.model;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An engine's gauges now, and its counts since it was built.
 *
 * @param openRuns runs that are open
 * @param closingRuns ended runs whose card is still being finished
 * @param pendingRequests requests that are queued, shown or resolving
 * @param unconfirmedDecisions verdicts that the gateway has yet to confirm, the engine's own rejections included
 * @param oldestPendingAge how long the oldest pending request has waited; zero if there is none
 * @param oldestUnconfirmedAge how long the oldest unconfirmed verdict has waited; zero if there is none
 * @param outcomes ended requests, with an entry for every kind
 * @param refusedClicks refused clicks, with an entry for every reason
 * @param confirmedDecisions people's decisions that were confirmed; without a gateway, each at once
 * @param failedWrites card writes that failed or timed out
 * @param failedGatewayCalls gateway calls that failed, timed out, or replied anything but {@code ACCEPTED}
 * @param abandonedDeliveries cards and verdicts that were given up
 * @param staleResults results that came for an older version, an earlier attempt or a request that had ended
 * @param ignoredEvents calls that asked for a move that the transition table forbids
 * @param droppedAuditEvents events that a listener missed, because it had fallen behind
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
        long staleResults,
        long ignoredEvents,
        long droppedAuditEvents) {

    /** Copies the maps. */
    public Stats {
        outcomes = Collections.unmodifiableMap(new LinkedHashMap<>(outcomes));
        refusedClicks = Collections.unmodifiableMap(new LinkedHashMap<>(refusedClicks));
    }

    /** Returns failed writes and failed gateway calls together. */
    public long failedAttempts() {
        return failedWrites + failedGatewayCalls;
    }
}
