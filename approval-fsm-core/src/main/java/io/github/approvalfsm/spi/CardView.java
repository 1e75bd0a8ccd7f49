package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The whole picture of a card. Every string is ready to show, and must be shown literally, never as markup. Equal
 * views look the same.
 *
 * @param requestId the request that the face is about; empty if the platform refused even that
 * @param text that request's text; empty if the platform refused it, which is never so beside buttons. Without
 *     buttons a binding may shorten any part of it to fit
 * @param face where that request stands
 * @param waiting how many other requests wait; the newest goes first
 * @param history the run's last few other outcomes, newest first; a binding may drop them to fit
 */
public record CardView(String requestId, Optional<RequestText> text, Face face, int waiting, List<Past> history) {

    /** Copies the list, and refuses buttons without text. */
    public CardView {
        history = List.copyOf(history);
        if (face instanceof Pending && text.isEmpty()) {
            throw new IllegalArgumentException("a face with buttons needs the request's text");
        }
    }

    /** Returns what each button must carry, beside its decision; present exactly when the card has buttons. */
    public Optional<String> ticket() {
        return face instanceof Pending pending ? Optional.of(pending.ticket()) : Optional.empty();
    }

    @Override
    public String toString() {
        return "CardView[" + requestId + " " + face + ", " + waiting + " waiting]";
    }

    /** The three faces of a card. */
    public sealed interface Face {}

    /**
     * The request waits for a person; the only face with buttons.
     *
     * @param ticket opaque, at most 48 characters of {@code [A-Za-z0-9_-]}
     * @param offered one button each, in this order
     * @param deadline when the request expires, unless expiry is off
     * @param votes the user id of each person who has allowed so far
     * @param required how many people must allow
     */
    public record Pending(
            String ticket, List<Decision> offered, Optional<Instant> deadline, List<String> votes, int required)
            implements Face {
        /** Copies the lists. */
        public Pending {
            offered = List.copyOf(offered);
            votes = List.copyOf(votes);
        }

        @Override
        public String toString() {
            return "Pending[" + votes.size() + " of " + required + " votes]";
        }
    }

    /**
     * The request is decided, and the gateway has yet to confirm that.
     *
     * @param decision the stored decision
     * @param by the user id of each person who decided; empty if the platform refused them
     */
    public record Confirming(Decision decision, List<String> by) implements Face {
        /** Copies the list. */
        public Confirming {
            by = List.copyOf(by);
        }

        @Override
        public String toString() {
            return "Confirming[" + decision + "]";
        }
    }

    /**
     * The request has ended. For {@code UNCONFIRMED} the card must say that the result is unknown.
     *
     * @param kind how it ended
     * @param cause what ended it
     * @param decision the decision, if one was made
     * @param by the user id of each person who decided; may be empty
     * @param comment the reason typed with a rejection; may be empty
     */
    public record Finished(
            Outcome.Kind kind, Cause cause, Optional<Decision> decision, List<String> by, Excerpt comment)
            implements Face {
        /** Copies the list. */
        public Finished {
            by = List.copyOf(by);
        }

        @Override
        public String toString() {
            return "Finished[" + kind + "]";
        }
    }

    /**
     * One line of a card's history.
     *
     * @param requestId the request's id
     * @param summary the start of its tool, operation and target, on one line; empty if the platform refused them
     * @param result how it ended
     */
    public record Past(String requestId, Excerpt summary, Finished result) {}
}
