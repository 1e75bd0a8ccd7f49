package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Resolution;
import org.jspecify.annotations.Nullable;

/** Work that the machine leaves to the engine, to be done outside the lock. */
public sealed interface Effect {
    /** Sends a card if {@code cardId} is null, else updates it. The number tells attempts apart. */
    record Write(
            RunId run,
            long number,
            long version,
            int cardNumber,
            @Nullable String cardId,
            CardView view) implements Effect {
        /** The same for every attempt to send one card (W3). */
        public String idempotencyKey() {
            return run.generation() + "-card-" + cardNumber;
        }

        @Override
        public String toString() {
            return "Write[" + run + ", version " + version + ", " + view + "]";
        }
    }

    /** Calls the gateway. */
    record Call(Resolution resolution, int attempt) implements Effect {}

    record Deliver(Waiter waiter, Outcome outcome) implements Effect {}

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
