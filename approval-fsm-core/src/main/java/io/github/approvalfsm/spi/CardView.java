package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RequestText;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The whole picture of a card, which is about one request, or with the face {@link Task} about a whole run. Every string is ready to show, and must be shown literally,
 * never as markup. Equal views look the same.
 *
 * @param requestId the host's id for the request, which a card need not show; empty if the platform refused all text
 * @param code what people type to decide the request, such as {@code k3x-9p2}, so a card must show it. It is empty for a
 *     question, and may be so once the request has ended
 * @param text the request's text; empty if the platform refused it, which is never so beside buttons. Without buttons a
 *     binding may shorten any part of it to fit
 * @param face where the request stands
 * @param waiting how many other requests of the run wait, of which the newest goes first; 0 once this one has ended
 * @param origin the title of the run's origin, or an empty string
 * @param requester the user id of whoever started the run, or an empty string. Showing it should notify nobody
 * @param question present if the card asks a question, which only a messenger that {@linkplain Messenger#showsQuestions
 *     shows questions} ever gets. Its face is then {@link Pending}, with no decision offered, or
 *     {@link Closed}, and the text's only part is what is asked. Draw it from its {@code CardLayout}
 */
public record CardView(
        String requestId,
        String code,
        Optional<RequestText> text,
        Face face,
        int waiting,
        String origin,
        String requester,
        Optional<Asking> question) {

    /** Makes the view of a request to approve something, with one name as its id and its code, as a test may want. */
    public CardView(
            String requestId, Optional<RequestText> text, Face face, int waiting, String origin, String requester) {
        this(requestId, requestId, text, face, waiting, origin, requester, Optional.empty());
    }

    /** Refuses buttons without the request's text. */
    public CardView {
        if (face instanceof Pending && text.isEmpty()) {
            throw new IllegalArgumentException("a face with buttons needs the request's text");
        }
    }

    /** Makes the view of a task card, which has no request. */
    public static CardView of(Task face, String origin) {
        return new CardView("", Optional.empty(), face, 0, origin, "");
    }

    /** Returns the same view with another face. */
    public CardView with(Face other) {
        return new CardView(requestId, code, text, other, waiting, origin, requester, question);
    }

    /** Returns what each button must carry, beside its decision; present exactly when the card has buttons. */
    public Optional<String> ticket() {
        if (face instanceof Task task) {
            return task.ticket();
        }
        return face instanceof Pending pending ? Optional.of(pending.ticket()) : Optional.empty();
    }

    @Override
    public String toString() {
        return "CardView[" + requestId + " " + face + ", " + waiting + " waiting]";
    }

    /**
     * What a question takes.
     *
     * @param options the options, ready to show; their text is empty if the platform refused the question's
     * @param takesSeveral whether several may be chosen
     * @param takesWords whether it has a box for words
     */
    public record Asking(List<Question.Option> options, boolean takesSeveral, boolean takesWords) {
        /** Copies the list. */
        public Asking {
            options = List.copyOf(options);
        }

        /** Returns a copy with {@code change} applied to each label and description. */
        public Asking rewritten(UnaryOperator<String> change) {
            return new Asking(
                    options.stream()
                            .map(option -> new Question.Option(
                                    change.apply(option.label()), change.apply(option.description())))
                            .toList(),
                    takesSeveral,
                    takesWords);
        }
    }

    /** The faces of a card. */
    public sealed interface Face {}

    /**
     * The request waits for a person; the only face of a request with buttons.
     *
     * @param ticket what each button carries: at most 48 opaque characters of {@code [A-Za-z0-9_-]}
     * @param offered the decisions that get one button each, in this order
     * @param deadline when the request expires, unless expiry is off
     * @param votes the user id of each person who has allowed so far
     * @param required how many people must allow
     * @param approvers the ids of up to 10 people to mention, who need not be all who may decide; empty if the card asks
     *     the whole chat. They are unchecked, so build a mention only from one whose shape you know
     * @param escalated whether further approvers have been brought in
     */
    public record Pending(
            String ticket,
            List<Decision> offered,
            Optional<Instant> deadline,
            List<String> votes,
            int required,
            List<String> approvers,
            boolean escalated)
            implements Face {
        /** Copies the lists. */
        public Pending {
            offered = List.copyOf(offered);
            votes = List.copyOf(votes);
            approvers = List.copyOf(approvers);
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
     * @param by the user id of each person who decided, or of the one who stopped the run; may be empty
     * @param comment the reason typed with a rejection; may be empty
     * @param report how the tool went, once the host has reported that
     */
    public record Finished(
            Outcome.Kind kind,
            Cause cause,
            Optional<Decision> decision,
            List<String> by,
            Excerpt comment,
            Optional<Report> report)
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
     * A question has ended.
     *
     * @param kind how it ended
     * @param cause what ended it
     * @param by the user id of whoever responded, or stopped the run; may be empty
     * @param chosen the numbers of the chosen options, from 1
     * @param words what the person wrote; may be empty
     */
    public record Closed(Answer.Kind kind, Cause cause, List<String> by, List<Integer> chosen, Excerpt words)
            implements Face {
        /** Copies the lists. */
        public Closed {
            by = List.copyOf(by);
            chosen = List.copyOf(chosen);
        }

        @Override
        public String toString() {
            return "Closed[" + kind + "]";
        }
    }

    /**
     * The face of a task card, which only a messenger with {@link Messenger.Extra#TASK_CARDS} ever gets. Draw it from its
     * {@code CardLayout}, and notify nobody.
     *
     * @param state where the run stands
     * @param ticket what the Stop button carries; present exactly while the run is open
     * @param progress the agent's newest words, as one line; may be empty
     * @param ran how many calls were allowed, asked or not, less those that the host reported as skipped
     * @param refused how many calls were denied, were rejected, expired or could not be asked
     * @param stoppedBy the user id of whoever stopped the run; may be empty
     * @param grants the timed grants that the run has given or used
     */
    public record Task(
            State state,
            Optional<String> ticket,
            Excerpt progress,
            int ran,
            int refused,
            List<String> stoppedBy,
            Grants grants)
            implements Face {
        /** Where a run stands. */
        public enum State {
            /** It is open, and waits for nobody. */
            WORKING,
            /** It is open, and a request or a question waits for a person. */
            WAITING,
            /** The host closed it. That does not say whether the task succeeded. */
            ENDED,
            /** A person stopped it. */
            STOPPED,
            /** The bot shut down or died while it was open. */
            INTERRUPTED
        }

        /** Copies the list. */
        public Task {
            stoppedBy = List.copyOf(stoppedBy);
        }

        /** Makes one with no timed grants. */
        public Task(
                State state, Optional<String> ticket, Excerpt progress, int ran, int refused, List<String> stoppedBy) {
            this(state, ticket, progress, ran, refused, stoppedBy, new Grants(List.of(), 0));
        }

        /** Returns the same face with other progress. */
        public Task withProgress(Excerpt other) {
            return new Task(state, ticket, other, ran, refused, stoppedBy, grants);
        }

        @Override
        public String toString() {
            return "Task[" + state + ", " + ran + " ran, " + refused + " refused]";
        }
    }

    /**
     * The timed grants on a task card.
     *
     * @param shown in the order in which the run met them
     * @param leftOut how many earlier ones have given way to these
     */
    public record Grants(List<Grant> shown, int leftOut) {
        /** Copies the list. */
        public Grants {
            shown = List.copyOf(shown);
        }
    }

    /**
     * One timed grant on a task card.
     *
     * @param label its tool and scope; empty, like the givers, if the platform refused the card
     * @param givers the user id of each person who gave it
     * @param endsAt when it ends at the latest
     * @param endedEarly what ended it before that, as {@link AuditEvent.GrantEnded} has it
     * @param uses how many of this run's requests it has approved
     */
    public record Grant(String label, List<String> givers, Instant endsAt, Optional<Cause> endedEarly, int uses) {
        /** Copies the list. */
        public Grant {
            givers = List.copyOf(givers);
        }

        @Override
        public String toString() {
            return "Grant[" + uses + " uses]";
        }
    }

    /**
     * How an approved tool went.
     *
     * @param status whether it ran, and to what end
     * @param note the host's words, ready to show; may be empty
     */
    public record Report(Execution.Status status, Excerpt note) {}
}
