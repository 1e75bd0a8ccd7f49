package io.github.approvalfsm.model;

import java.util.Optional;

/**
 * The result of a click or a typed decision. Exactly one of {@code progress} and {@code reason} is present.
 *
 * @param progress how far an accepted click took its request
 * @param reason why the click was refused; such a click changes nothing
 * @param instance the engine that made the ticket; present exactly for {@link Reason#OTHER_INSTANCE}
 * @param ending how the request had ended; present only for a click that came just after its run was closed
 */
public record ClickResult(
        Optional<Progress> progress,
        Optional<Reason> reason,
        Optional<String> instance,
        Optional<Outcome.Kind> ending) {

    /** What an accepted click did. */
    public enum Progress {
        /** The request has ended with this decision, the question with this response, or the run with this stop. */
        DECIDED,
        /** The decision is stored, and is on its way to the gateway. */
        CONFIRMING,
        /** The vote is counted, and the request needs more. */
        VOTE_COUNTED
    }

    /** Why a click was refused, in the order of the checks. */
    public enum Reason {
        /** The ticket is not one that this library makes. */
        MALFORMED_TICKET,
        /** The ticket is from another replica, or from before a restart. */
        OTHER_INSTANCE,
        /** No run has this ticket or card; most often it ended a while ago. */
        UNKNOWN_RUN,
        /** The run has just ended, and the request with it. */
        RUN_ENDED,
        /** The click came from a card that did not offer the request, or was typed in a chat that is not the run's. */
        WRONG_CARD,
        /** The run has no such request. */
        UNKNOWN_REQUEST,
        /** The request was decided before. */
        ALREADY_DECIDED,
        /** The request has expired. */
        EXPIRED,
        /** The request ended undecided: it was cancelled, undeliverable or over a limit. */
        WITHDRAWN,
        /** The request still waits behind the active one. */
        QUEUED,
        /** The request is decided, and waits for the gateway. */
        BEING_CONFIRMED,
        /** The decision has no ticket, and no card is known to have shown the request. */
        NOT_SHOWN_YET,
        /** The operator may not decide this request. */
        NOT_APPROVER,
        /** The operator started the run, and so may reject this request but not allow it. */
        REQUESTER,
        /** The request does not offer this. An approval takes no answer, and a question takes only what its card offers. */
        NOT_OFFERED,
        /** An approver clicked another request of the run a moment ago, so this may be a double tap. */
        TOO_SOON,
        /** This person's vote is counted already, and the request needs someone else's. */
        ALREADY_VOTED
    }

    /** Refuses parts that contradict each other. */
    public ClickResult {
        if (progress.isPresent() == reason.isPresent()) {
            throw new IllegalArgumentException("a result has either progress or a reason");
        }
        if (instance.isPresent() != (reason.orElse(null) == Reason.OTHER_INSTANCE)) {
            throw new IllegalArgumentException("OTHER_INSTANCE, and no other result, names an instance");
        }
    }

    /** Returns this refusal, with how the request had ended. */
    public ClickResult withEnding(Outcome.Kind kind) {
        return new ClickResult(progress, reason, instance, Optional.of(kind));
    }

    /** Returns the result of an accepted click. */
    public static ClickResult accepted(Progress progress) {
        return new ClickResult(Optional.of(progress), Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** Returns a refusal, for any reason but {@link Reason#OTHER_INSTANCE}. */
    public static ClickResult refused(Reason reason) {
        return new ClickResult(Optional.empty(), Optional.of(reason), Optional.empty(), Optional.empty());
    }

    /** Returns the refusal of a ticket that {@code instance} made. */
    public static ClickResult otherInstance(String instance) {
        return new ClickResult(
                Optional.empty(), Optional.of(Reason.OTHER_INSTANCE), Optional.of(instance), Optional.empty());
    }

    /** Returns whether the click counted. Only the {@link Outcome} says whether the tool may run. */
    public boolean isAccepted() {
        return progress.isPresent();
    }

    @Override
    public String toString() {
        return isAccepted() ? "accepted: " + progress.orElseThrow() : "refused: " + reason.orElseThrow();
    }
}
