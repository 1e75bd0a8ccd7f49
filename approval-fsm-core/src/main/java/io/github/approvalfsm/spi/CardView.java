package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The whole picture of a card. Every string is ready to show, and must be shown literally, never as markup. Equal
 * views look the same.
 */
public final class CardView {
    private final String requestId;
    private final Optional<RequestText> text;
    private final Face face;
    private final int waiting;
    private final List<Past> history;
    private final String origin;
    private final String requester;

    /** Makes one from its parts, as a test may. The accessors say what each part means. */
    public CardView(String requestId, Optional<RequestText> text, Face face, int waiting, List<Past> history) {
        this(requestId, text, face, waiting, history, "", "");
    }

    /** Makes one from all its parts. */
    public CardView(
            String requestId, Optional<RequestText> text, Face face, int waiting, String origin, String requester) {
        this(requestId, text, face, waiting, List.of(), origin, requester);
    }

    private CardView(
            String requestId,
            Optional<RequestText> text,
            Face face,
            int waiting,
            List<Past> history,
            String origin,
            String requester) {
        if (face instanceof Pending && text.isEmpty()) {
            throw new IllegalArgumentException("a face with buttons needs the request's text");
        }
        this.requestId = requestId;
        this.text = text;
        this.face = face;
        this.waiting = waiting;
        this.history = List.copyOf(history);
        this.origin = origin;
        this.requester = requester;
    }

    /** Returns a copy that says where the run came from. */
    public CardView withOrigin(String origin, String requester) {
        return new CardView(requestId, text, face, waiting, history, origin, requester);
    }

    /** Returns the request that the face is about; empty if the platform refused even that. */
    public String requestId() {
        return requestId;
    }

    /**
     * Returns that request's text; empty if the platform refused it, which is never so beside buttons. Without buttons
     * a binding may shorten any part of it to fit.
     */
    public Optional<RequestText> text() {
        return text;
    }

    /** Returns where that request stands. */
    public Face face() {
        return face;
    }

    /** Returns how many other requests wait; the newest goes first. */
    public int waiting() {
        return waiting;
    }

    /** Returns the requests that this card offered before, newest first. Show each whole, or refuse the card. */
    public List<Past> history() {
        return history;
    }

    /** Returns what each button must carry, beside its decision; present exactly when the card has buttons. */
    public Optional<String> ticket() {
        return face instanceof Pending pending ? Optional.of(pending.ticket()) : Optional.empty();
    }

    /** Returns the title of the run's origin, or an empty string. */
    public String origin() {
        return origin;
    }

    /** Returns the user id of whoever started the run, or an empty string. Showing it should notify nobody. */
    public String requester() {
        return requester;
    }

    @Override
    public String toString() {
        return "CardView[" + requestId + " " + face + ", " + waiting + " waiting]";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof CardView that
                        && face.equals(that.face)
                        && waiting == that.waiting
                        && requestId.equals(that.requestId)
                        && text.equals(that.text)
                        && history.equals(that.history)
                        && origin.equals(that.origin)
                        && requester.equals(that.requester));
    }

    @Override
    public int hashCode() {
        return Objects.hash(requestId, text, face, waiting, history, origin, requester);
    }

    /**
     * How an approved tool went.
     *
     * @param status whether it ran, and to what end
     * @param note the host's words, ready to show; may be empty
     */
    public record Report(Execution.Status status, Excerpt note) {}

    /** The three faces of a card. */
    public sealed interface Face {}

    /** The request waits for a person; the only face with buttons. */
    public static final class Pending implements Face {
        private final String ticket;
        private final List<Decision> offered;
        private final Optional<Instant> deadline;
        private final List<String> votes;
        private final int required;
        private final List<String> approvers;
        private final boolean escalated;

        /** Makes one from its parts, as a test may. The accessors say what each part means. */
        public Pending(
                String ticket, List<Decision> offered, Optional<Instant> deadline, List<String> votes, int required) {
            this(ticket, offered, deadline, votes, required, List.of(), false);
        }

        /** Makes one from all its parts. */
        public Pending(
                String ticket,
                List<Decision> offered,
                Optional<Instant> deadline,
                List<String> votes,
                int required,
                List<String> approvers,
                boolean escalated) {
            this.ticket = ticket;
            this.offered = List.copyOf(offered);
            this.deadline = deadline;
            this.votes = List.copyOf(votes);
            this.required = required;
            this.approvers = List.copyOf(approvers);
            this.escalated = escalated;
        }

        /** Returns a copy that names whom it asks. */
        public Pending withApprovers(List<String> approvers, boolean escalated) {
            return new Pending(ticket, offered, deadline, votes, required, approvers, escalated);
        }

        /** Returns what each button carries: at most 48 opaque characters of {@code [A-Za-z0-9_-]}. */
        public String ticket() {
            return ticket;
        }

        /** Returns the decisions that get one button each, in this order. */
        public List<Decision> offered() {
            return offered;
        }

        /** Returns when the request expires, unless expiry is off. */
        public Optional<Instant> deadline() {
            return deadline;
        }

        /** Returns the user id of each person who has allowed so far. */
        public List<String> votes() {
            return votes;
        }

        /** Returns how many people must allow. */
        public int required() {
            return required;
        }

        /**
         * Returns the ids of up to 10 people to mention; empty if anyone may decide. They are the host's, unchecked, so
         * build a mention only from one whose shape you know.
         */
        public List<String> approvers() {
            return approvers;
        }

        /** Returns whether further approvers have been brought in. */
        public boolean escalated() {
            return escalated;
        }

        @Override
        public String toString() {
            return "Pending[" + votes.size() + " of " + required + " votes]";
        }

        private List<Object> parts() {
            return List.of(ticket, offered, deadline, votes, required, approvers, escalated);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other || (other instanceof Pending that && parts().equals(that.parts()));
        }

        @Override
        public int hashCode() {
            return parts().hashCode();
        }
    }

    /** The request is decided, and the gateway has yet to confirm that. */
    public static final class Confirming implements Face {
        private final Decision decision;
        private final List<String> by;

        /** Makes one from its parts, as a test may. The accessors say what each part means. */
        public Confirming(Decision decision, List<String> by) {
            this.decision = decision;
            this.by = List.copyOf(by);
        }

        /** Returns the stored decision. */
        public Decision decision() {
            return decision;
        }

        /** Returns the user id of each person who decided; empty if the platform refused them. */
        public List<String> by() {
            return by;
        }

        @Override
        public String toString() {
            return "Confirming[" + decision + "]";
        }

        private List<Object> parts() {
            return List.of(decision, by);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other || (other instanceof Confirming that && parts().equals(that.parts()));
        }

        @Override
        public int hashCode() {
            return parts().hashCode();
        }
    }

    /** The request has ended. For {@code UNCONFIRMED} the card must say that the result is unknown. */
    public static final class Finished implements Face {
        private final Outcome.Kind kind;
        private final Cause cause;
        private final Optional<Decision> decision;
        private final List<String> by;
        private final Excerpt comment;
        private final Optional<Report> report;

        /** Makes one from its parts, as a test may. The accessors say what each part means. */
        public Finished(Outcome.Kind kind, Cause cause, Optional<Decision> decision, List<String> by, Excerpt comment) {
            this(kind, cause, decision, by, comment, Optional.empty());
        }

        /** Makes one from all its parts. */
        public Finished(
                Outcome.Kind kind,
                Cause cause,
                Optional<Decision> decision,
                List<String> by,
                Excerpt comment,
                Optional<Report> report) {
            this.kind = kind;
            this.cause = cause;
            this.decision = decision;
            this.by = List.copyOf(by);
            this.comment = comment;
            this.report = report;
        }

        /** Returns a copy that says how the tool went. */
        public Finished withReport(Optional<Report> report) {
            return new Finished(kind, cause, decision, by, comment, report);
        }

        /** Returns how it ended. */
        public Outcome.Kind kind() {
            return kind;
        }

        /** Returns what ended it. */
        public Cause cause() {
            return cause;
        }

        /** Returns the decision, if one was made. */
        public Optional<Decision> decision() {
            return decision;
        }

        /** Returns the user id of each person who decided; may be empty. */
        public List<String> by() {
            return by;
        }

        /** Returns the reason typed with a rejection; may be empty. */
        public Excerpt comment() {
            return comment;
        }

        /** Returns how the tool went, once the host has reported that. */
        public Optional<Report> report() {
            return report;
        }

        @Override
        public String toString() {
            return "Finished[" + kind + "]";
        }

        private List<Object> parts() {
            return List.of(kind, cause, decision, by, comment, report);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other || (other instanceof Finished that && parts().equals(that.parts()));
        }

        @Override
        public int hashCode() {
            return parts().hashCode();
        }
    }

    /** A request that the card offered before. */
    public static final class Past {
        private final String requestId;
        private final Excerpt summary;
        private final Finished result;
        private final Optional<RequestText> text;

        /** Makes one from its parts, as a test may. The accessors say what each part means. */
        public Past(String requestId, Excerpt summary, Finished result) {
            this(requestId, summary, result, Optional.empty());
        }

        private Past(String requestId, Excerpt summary, Finished result, Optional<RequestText> text) {
            this.requestId = requestId;
            this.summary = summary;
            this.result = result;
            this.text = text;
        }

        /** Returns a copy that holds the whole text. */
        public Past withText(Optional<RequestText> text) {
            return new Past(requestId, summary, result, text);
        }

        /** Returns the request's id. */
        public String requestId() {
            return requestId;
        }

        /** Returns its whole text on one line; empty if the platform refused them. */
        public Excerpt summary() {
            return summary;
        }

        /** Returns how it ended. */
        public Finished result() {
            return result;
        }

        /** Returns the request's whole text, as the card offered it; empty if the platform refused it. */
        public Optional<RequestText> text() {
            return text;
        }

        private List<Object> parts() {
            return List.of(requestId, summary, result, text);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other || (other instanceof Past that && parts().equals(that.parts()));
        }

        @Override
        public int hashCode() {
            return parts().hashCode();
        }

        @Override
        public String toString() {
            return "Past" + parts();
        }
    }
}
