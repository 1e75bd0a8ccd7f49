package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunSnapshot;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Copies a run's state into values that may leave the lock. */
final class Snapshots {
    private Snapshots() {}

    static RunSnapshot of(Ledger run, Requests requests, List<Outcome> recent, int unconfirmed, long renderedVersion) {
        return new RunSnapshot(
                run.id,
                !run.ended,
                run.version,
                Optional.ofNullable(requests.active()).map(active -> of(active, requests)),
                requests.queued().stream().map(queued -> of(queued, requests)).toList(),
                recent,
                unconfirmed,
                Optional.ofNullable(run.cardId),
                renderedVersion,
                Ledger.instantOf(run.lastDeliveryAt),
                Optional.ofNullable(run.lastGatewayError != null ? run.lastGatewayError : run.lastCardError));
    }

    private static RunSnapshot.Pending of(Request request, Requests requests) {
        Request.Waiting waiting = request.waiting();
        return new RunSnapshot.Pending(
                waiting.asked,
                waiting.text,
                request.sequence,
                request.state(),
                Optional.ofNullable(waiting.decision),
                waiting.votes,
                requests.approversOf(request).required(),
                Instant.ofEpochMilli(waiting.createdAt.wall()),
                Instant.ofEpochMilli(waiting.updatedAt),
                Ledger.instantOf(request.isUndecided() ? request.deadline.wall() : Step.NEVER));
    }
}
