package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.card.CardResult;
import io.github.approvalfsm.machine.outbox.OutboxResult;
import io.github.approvalfsm.machine.requests.Grant;
import io.github.approvalfsm.model.Ending;
import io.github.approvalfsm.spi.AuditEvent;

/** Work that the machine leaves to the engine, to be done outside the lock. */
public sealed interface Effect {
    /** Passes on what a card needs of the engine: a turn, a write, or a place in its indexes. */
    record ForCard(CardResult need) implements Effect {}

    record CallGateway(OutboxResult.Call call) implements Effect {}

    /** Has the engine keep a new timed grant. Unlike other effects, this and the next belong to the step itself. */
    record KeepGrant(Grant grant) implements Effect {}

    record CountUse(Grant grant) implements Effect {}

    /** Completes the future of a request or a question that was queued. */
    record Deliver(String requestId, Ending ending) implements Effect {}

    /** An event that is not {@code essential} tells nothing about an accepted request, so a full queue may drop it. */
    record Audit(AuditEvent event, boolean essential) implements Effect {}

    /** What is only counted or logged. */
    enum Notice implements Effect {
        STALE_RESULT,
        IGNORED_EVENT,
        DECISION_CONFIRMED,
        CARD_GIVEN_UP,
        EXPIRED_ON_CARD
    }
}
