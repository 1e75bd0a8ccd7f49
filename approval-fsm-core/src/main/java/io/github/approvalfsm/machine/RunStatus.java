package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.card.Cards;
import io.github.approvalfsm.machine.outbox.Outbox;
import io.github.approvalfsm.machine.requests.Pending;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.Requests;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.RunSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The recent outcomes, deliveries and errors that only a snapshot reads. */
final class RunStatus {
    private static final int RECENT_OUTCOMES = 5;

    /** Newest first. */
    private List<Outcome> recent = List.of();

    private Moment lastDeliveryAt = Moment.END_OF_TIME;
    private @Nullable String cardError;
    private @Nullable String gatewayError;

    void ended(Outcome outcome) {
        recent = new ArrayList<>(recent.subList(0, Math.min(recent.size(), RECENT_OUTCOMES - 1)));
        recent.add(0, outcome);
    }

    void corrected(Outcome truth) {
        recent = recent.stream()
                .map(outcome -> outcome.requestId().equals(truth.requestId()) ? truth : outcome)
                .toList();
    }

    void cardWritten(Moment now) {
        lastDeliveryAt = now;
        cardError = null;
    }

    void cardFailed(String error) {
        cardError = error;
    }

    void gatewayAccepted(Moment now) {
        lastDeliveryAt = now;
        gatewayError = null;
    }

    void gatewayFailed(String error) {
        gatewayError = error;
    }

    void forgetText() {
        recent = List.of();
        cardError = null;
        gatewayError = null;
    }

    /** Copies the run's state into values that may leave the lock. */
    RunSnapshot snapshot(RunId run, Requests requests, Outbox outbox, Cards cards) {
        return new RunSnapshot(
                run,
                requests.isOpen(),
                requests.version(),
                Optional.ofNullable(requests.active()).map(active -> snapshot(active, requests)),
                requests.queued().stream()
                        .map(queued -> snapshot(queued, requests))
                        .toList(),
                recent,
                outbox.size(),
                cards.currentId(),
                cards.renderedVersion(),
                lastDeliveryAt.instantUnlessNever(),
                Optional.ofNullable(gatewayError != null ? gatewayError : cardError));
    }

    static RunSnapshot.Pending snapshot(Request request, Requests requests) {
        Pending pending = request.pending();
        return new RunSnapshot.Pending(
                pending.asked(),
                pending.text(),
                request.sequence(),
                request.state(),
                pending.decision(),
                pending.votes(),
                requests.approversOf(request).required(),
                pending.askedAt().instant(),
                pending.updatedAt().instant(),
                request.isUndecided() ? requests.deadlineOf(request).instantUnlessNever() : Optional.empty());
    }
}
