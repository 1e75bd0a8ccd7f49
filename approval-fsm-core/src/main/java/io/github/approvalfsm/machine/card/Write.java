package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.CardView;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to send a card or, once its id is known, to update it.
 *
 * @param attempt counts the writes of this card, so that a late result is told from that of the write in flight
 * @param version the version of the requests that it was drawn from
 */
public record Write(
        RunId run,
        int cardNumber,
        long attempt,
        long version,
        @Nullable String cardId,
        CardView view) {
    /** The same for every attempt to send one card, so that a repeated send posts nothing. */
    public String idempotencyKey() {
        return run.generation() + "-card-" + cardNumber;
    }

    @Override
    public String toString() {
        return "Write[" + run + ", version " + version + ", " + view + "]";
    }
}
