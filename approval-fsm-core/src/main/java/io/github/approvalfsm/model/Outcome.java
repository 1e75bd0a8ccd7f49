package io.github.approvalfsm.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How a request ended. Run the tool only if {@link #isApproved()}.
 *
 * @param requestId the request's id
 * @param kind how it ended
 * @param cause what ended it
 * @param decision the decision, if one was made; an {@link Kind#UNCONFIRMED} outcome carries one and is no approval
 * @param decidedBy everyone who allowed, in order, or the one who rejected or stopped the run; empty if nobody did so
 *     through this run
 * @param comment the reason that a person typed with a rejection, or an empty string
 * @param reason why it ended, for a developer; it may quote the platform
 * @param at when it ended
 */
public record Outcome(
        String requestId,
        Kind kind,
        Cause cause,
        Optional<Decision> decision,
        List<Operator> decidedBy,
        String comment,
        String reason,
        Instant at)
        implements Ending {
    private static final String NO_DETOUR = " Do not try to reach the same end another way.";

    /** Copies the list. */
    public Outcome {
        decidedBy = List.copyOf(decidedBy);
    }

    /** The ways in which a request can end. */
    public enum Kind {
        /** It was allowed; the only kind on which the tool may run. */
        APPROVED,
        /** It was rejected. */
        REJECTED,
        /** Nobody decided in time. */
        EXPIRED,
        /** The host withdrew it or closed the engine, or a person stopped the run. */
        CANCELLED,
        /** Its run ended first. */
        RUN_ENDED,
        /** It could not be shown. */
        UNDELIVERABLE,
        /** It was decided, but whether the gateway applied the decision is unknown. */
        UNCONFIRMED,
        /** It was never queued: its id was seen before, it is over a limit, or nobody could allow it. */
        NOT_ACCEPTED
    }

    /** Returns whether the tool may run. */
    public boolean isApproved() {
        return kind == Kind.APPROVED;
    }

    /**
     * Returns English text to give a model as the tool's result. It tells a person's rejection from silence or a
     * fault, and holds no id and no platform error. It quotes the comment of a rejection, and tells the model
     * to follow it.
     */
    @Override
    public String messageForModel() {
        return switch (cause) {
            case EXPIRED_UNSEEN ->
                "The approval request expired before anyone had been shown it, so this action was not run. Nobody rejected it."
                        + NO_DETOUR;
            case TOO_LARGE ->
                "The approval request was too large to show to a person, so this action was not run. Nobody rejected it. Ask for less at a time.";
            case NO_APPROVER -> "Nobody is entitled to approve this action, so it was not run." + NO_DETOUR;
            case STOPPED ->
                kind == Kind.CANCELLED
                        ? "A person stopped this task, so this action was not run. Do no more work on it."
                        : messageForKind();
            default -> messageForKind();
        };
    }

    private String messageForKind() {
        return switch (kind) {
            case APPROVED -> "A person approved this action. Do only what was approved.";
            case REJECTED ->
                "A person rejected this action, so it was not run."
                        + (comment.isEmpty() ? NO_DETOUR : followTheComment());
            case EXPIRED -> "Nobody answered the approval request in time, so this action was not run." + NO_DETOUR;
            case CANCELLED ->
                "The approval request was withdrawn before anyone decided, so this action was not run." + NO_DETOUR;
            case RUN_ENDED -> "The run ended before anyone decided, so this action was not run." + NO_DETOUR;
            case UNDELIVERABLE ->
                "A fault kept the approval request from being shown, so this action was not run. Nobody rejected it."
                        + NO_DETOUR;
            case UNCONFIRMED ->
                "A person decided, but a fault kept that from being confirmed, so it is unknown whether this action"
                        + " ran. Do not repeat it." + NO_DETOUR;
            case NOT_ACCEPTED ->
                (cause == Cause.DUPLICATE_ID
                                ? "The approval request repeats an earlier one"
                                : "The approval request is over a limit")
                        + ", so nobody was asked and this action was not run." + NO_DETOUR;
        };
    }

    /** A reason is most often a correction, such as "back it up first", which the model must be free to act on. */
    private String followTheComment() {
        return " Their reason: " + quoted(comment) + "."
                + " Follow that reason. If it asks for a change or an earlier step, do that and ask for approval again."
                + " If it rules the action out, stop.";
    }

    static String quoted(String words) {
        return "\"" + words.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }

    @Override
    public String toString() {
        return "Outcome[" + requestId + " " + kind + ", cause " + cause + "]";
    }
}
