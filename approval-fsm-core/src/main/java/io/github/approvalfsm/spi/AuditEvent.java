package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Escalation;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RunId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One entry of a run's audit trail. Its fields hold user ids and unmasked text; its {@code toString} does not. Later
 * versions may add kinds, so pass over those that you do not know.
 */
public interface AuditEvent {
    /** Returns the run's key and generation. */
    RunId run();

    /** Returns when it happened. */
    Instant at();

    /**
     * Returns the event for a log or a database: a new map of strings, numbers, booleans, lists and maps, which any JSON
     * library can write. Its key {@code type} names the kind, and the manual lists the others.
     */
    default Map<String, Object> toMap() {
        return AuditMaps.of(this);
    }

    /** The host opened the run. It is the first event of each trail. */
    record RunOpened(RunId run, Instant at, String chat, Approvers approvers, Origin origin) implements AuditEvent {
        @Override
        public String toString() {
            return "RunOpened[" + run + ", at=" + at + "]";
        }
    }

    /** The host asked. Exactly one {@link Ended} follows for this request object, even if it is not accepted. */
    record Asked(RunId run, Instant at, ApprovalRequest request) implements AuditEvent {}

    /** A request became the active one. The card follows a moment later. */
    record Activated(RunId run, Instant at, String requestId) implements AuditEvent {}

    /**
     * A card of a request or a question has landed. Until its {@link CardSettled}, it may have buttons, and
     * {@link LeftCard} finds it. Both events may follow {@link RunEnded}.
     *
     * @param instance the id of the engine that sent it
     */
    record CardPosted(RunId run, Instant at, String requestId, PostedCard card, String instance) implements AuditEvent {
        @Override
        public String toString() {
            return "CardPosted[" + run + ", at=" + at + ", " + requestId + "]";
        }
    }

    /** A card needs no more writes to lose its buttons, because it shows how its request ended, or is gone. */
    record CardSettled(RunId run, Instant at, String requestId, PostedCard card) implements AuditEvent {}

    /**
     * A later process has drawn a {@link LeftCard} as ended by a restart, since its request had no end. This settles the
     * card too. The run is that of the process which left it.
     */
    record CardCleared(RunId run, Instant at, String requestId, PostedCard card) implements AuditEvent {}

    /**
     * The run's task card has landed. Until its {@link TaskCardSettled}, it may have a Stop button, and {@link LeftCard}
     * finds it. Both events may follow {@link RunEnded}.
     *
     * @param instance the id of the engine that sent it
     */
    record TaskCardPosted(RunId run, Instant at, PostedCard card, String instance, boolean runIsOpen)
            implements AuditEvent {
        @Override
        public String toString() {
            return "TaskCardPosted[" + run + ", at=" + at + "]";
        }
    }

    /** A task card shows that its run is over, or is gone. A later process may be the one that saw to it. */
    record TaskCardSettled(RunId run, Instant at, PostedCard card) implements AuditEvent {}

    /** A press of a task card's Stop button was refused. */
    record StopRefused(RunId run, Instant at, Operator operator, ClickResult.Reason reason) implements AuditEvent {}

    /** A click or a typed decision counted, as a vote or as the decision. */
    record ClickAccepted(
            RunId run,
            Instant at,
            String requestId,
            Operator operator,
            Decision decision,
            ClickResult.Progress progress)
            implements AuditEvent {}

    /** A click or a typed decision was refused. The request id is empty unless the run knows the request. */
    record ClickRefused(
            RunId run,
            Instant at,
            Optional<String> requestId,
            Operator operator,
            Decision decision,
            ClickResult.Reason reason)
            implements AuditEvent {}

    /** The host asked a question. Exactly one {@link QuestionEnded} follows, and no {@link Asked} or {@link Ended}. */
    record QuestionAsked(RunId run, Instant at, Question question) implements AuditEvent {}

    /** A question ended, with or without an answer. */
    record QuestionEnded(RunId run, Instant at, Question question, Answer answer) implements AuditEvent {}

    /** A click that answers or declines was refused. The request id is empty unless the run knows the request. */
    record AnswerRefused(
            RunId run, Instant at, Optional<String> requestId, Operator operator, ClickResult.Reason reason)
            implements AuditEvent {}

    /** Further approvers were brought in for a request. */
    record Escalated(RunId run, Instant at, String requestId, Escalation escalation) implements AuditEvent {}

    /** The host said how an approved tool went. This may follow {@link RunEnded}. */
    record Reported(RunId run, Instant at, String requestId, Execution execution) implements AuditEvent {}

    /** The host's own policy settled a call, or an agent ran one unasked. The latter may follow {@link RunEnded}. */
    record NotAsked(RunId run, Instant at, ApprovalRequest request, boolean allowed, String reason)
            implements AuditEvent {
        @Override
        public String toString() {
            return "NotAsked[" + run + ", at=" + at + ", allowed=" + allowed + "]";
        }
    }

    /** A request ended. */
    record Ended(RunId run, Instant at, ApprovalRequest request, Outcome outcome) implements AuditEvent {}

    /** The decision on this request gave a timed grant. Exactly one {@link GrantEnded} follows in this run's trail. */
    record GrantStarted(
            RunId run,
            Instant at,
            String requestId,
            String grantId,
            String tool,
            String scope,
            List<Operator> givers,
            Instant endsAt)
            implements AuditEvent {
        @Override
        public String toString() {
            return "GrantStarted[" + run + ", at=" + at + ", " + grantId + "]";
        }
    }

    /** A timed grant, which may be from another run, approved a request. Its {@link Ended} names the givers who counted. */
    record GrantUsed(RunId run, Instant at, String requestId, String grantId) implements AuditEvent {}

    /**
     * A timed grant that was given in this run has ended. This may follow {@link RunEnded}.
     *
     * @param cause {@code EXPIRED}, {@code STOPPED}, {@code RUN_ENDED}, {@code OVER_LIMIT}, {@code SHUTDOWN}, or
     *     {@code CANCELLED} if the host revoked it
     * @param by who stopped it
     * @param uses how many {@link GrantUsed} it has in all runs
     */
    record GrantEnded(RunId run, Instant at, String grantId, Cause cause, Optional<Operator> by, long uses)
            implements AuditEvent {}

    /** The host reported the true decision of a request that had ended unconfirmed. */
    record Corrected(RunId run, Instant at, Outcome outcome) implements AuditEvent {}

    /** The host replaced the run's approvers, or the run has noticed that their team has changed. */
    record ApproversChanged(RunId run, Instant at, Approvers approvers) implements AuditEvent {}

    /** A card write failed or timed out. The error may quote the platform. */
    record WriteFailed(RunId run, Instant at, MessengerException.Kind kind, String error) implements AuditEvent {
        @Override
        public String toString() {
            return "WriteFailed[" + run + ", at=" + at + ", " + kind + "]";
        }
    }

    /** A gateway call failed, timed out, or replied anything but {@code ACCEPTED}. */
    record GatewayFailed(RunId run, Instant at, String requestId, String error) implements AuditEvent {
        @Override
        public String toString() {
            return "GatewayFailed[" + run + ", at=" + at + ", " + requestId + "]";
        }
    }

    /** The engine stopped retrying a resolution that the gateway refused or did not confirm. */
    record VerdictGivenUp(RunId run, Instant at, Resolution resolution) implements AuditEvent {}

    /** A person stopped the run. The ends of its requests, and its own, follow at once. */
    record Stopped(RunId run, Instant at, Operator operator) implements AuditEvent {}

    /** The run ended. A write that fails afterwards is only counted and logged. */
    record RunEnded(RunId run, Instant at, String reason) implements AuditEvent {
        @Override
        public String toString() {
            return "RunEnded[" + run + ", at=" + at + "]";
        }
    }
}
