package io.github.approvalfsm.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A run at one moment, with enough for a host to draw its own status card.
 *
 * @param id the run's key and generation
 * @param isOpen false once the run has ended
 * @param version a number that rises with every change of business state, and with nothing else
 * @param active the request whose turn it is
 * @param queued the requests behind it, next first
 * @param recent the last few outcomes, newest first; empty once an ended run is released
 * @param unconfirmedDecisions how many resolutions the gateway has yet to confirm
 * @param cardId the newest card in the run's own chat, once its send has given its id
 * @param lastRenderedVersion the newest version that the cards are known to have shown
 * @param lastDeliveryAt when a card write or a gateway call last succeeded
 * @param lastError the latest failure, until that channel succeeds again; it may quote the platform
 */
public record RunSnapshot(
        RunId id,
        boolean isOpen,
        long version,
        Optional<Pending> active,
        List<Pending> queued,
        List<Outcome> recent,
        int unconfirmedDecisions,
        Optional<String> cardId,
        long lastRenderedVersion,
        Optional<Instant> lastDeliveryAt,
        Optional<String> lastError) {
    /** Copies the lists. */
    public RunSnapshot {
        queued = List.copyOf(queued);
        recent = List.copyOf(recent);
    }

    @Override
    public String toString() {
        return "RunSnapshot[" + id + (isOpen ? ", open" : ", ended") + ", version " + version + ", active "
                + active.map(Pending::id).orElse("none") + ", " + queued.size() + " queued]";
    }

    /**
     * A request or a question that has not ended.
     *
     * @param prompt the request or the question as it was asked, unmasked
     * @param text its text, safe to show; for a question, its target is what is asked
     * @param sequence its place among the ids that the run has seen, from 1
     * @param state whether it is queued, shown or resolving
     * @param decision the stored decision while it is resolving
     * @param votes who has allowed it so far; while it is resolving, who decided
     * @param required how many people must allow it
     * @param createdAt when it was asked
     * @param updatedAt when it last changed
     * @param deadline when it expires, unless it is resolving or expiry is off
     */
    public record Pending(
            Prompt prompt,
            RequestText text,
            int sequence,
            RequestState state,
            Optional<Decision> decision,
            List<Operator> votes,
            int required,
            Instant createdAt,
            Instant updatedAt,
            Optional<Instant> deadline) {
        /** Copies the list. */
        public Pending {
            votes = List.copyOf(votes);
        }

        /** Returns the prompt's id. */
        public String id() {
            return prompt.id();
        }

        @Override
        public String toString() {
            return "Pending[" + id() + ", " + state + "]";
        }
    }
}
