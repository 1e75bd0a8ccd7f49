package io.github.approvalfsm.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a request ended. Run the tool only if {@link #isApproved()}. */
public final class Outcome {
    private static final String NO_DETOUR = " Do not try to reach the same end another way.";

    private final String requestId;
    private final Kind kind;
    private final Cause cause;
    private final Optional<Decision> decision;
    private final List<Operator> decidedBy;
    private final String comment;
    private final String reason;
    private final Instant at;

    /** Makes one from its parts, as a test may. The accessors say what each part means. */
    public Outcome(
            String requestId,
            Kind kind,
            Cause cause,
            Optional<Decision> decision,
            List<Operator> decidedBy,
            String comment,
            String reason,
            Instant at) {
        this.requestId = requestId;
        this.kind = kind;
        this.cause = cause;
        this.decision = decision;
        this.decidedBy = List.copyOf(decidedBy);
        this.comment = comment;
        this.reason = reason;
        this.at = at;
    }

    /** Returns the request's id. */
    public String requestId() {
        return requestId;
    }

    /** Returns how it ended. */
    public Kind kind() {
        return kind;
    }

    /** Returns what ended it. */
    public Cause cause() {
        return cause;
    }

    /** Returns the decision, if one was made; an {@link Kind#UNCONFIRMED} outcome carries one and is no approval. */
    public Optional<Decision> decision() {
        return decision;
    }

    /** Returns everyone who allowed, in order, or the one who rejected; empty if nobody decided through this run. */
    public List<Operator> decidedBy() {
        return decidedBy;
    }

    /** Returns the reason that a person typed with a rejection, or an empty string. */
    public String comment() {
        return comment;
    }

    /** Returns why it ended, for a developer; it may quote the platform. */
    public String reason() {
        return reason;
    }

    /** Returns when it ended. */
    public Instant at() {
        return at;
    }

    /** The ways in which a request can end. */
    public enum Kind {
        /** It was allowed; the only kind on which the tool may run. */
        APPROVED,
        /** It was rejected. */
        REJECTED,
        /** Nobody decided in time. */
        EXPIRED,
        /** The host withdrew it, or closed the engine. */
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
     * fault, and holds no id and no platform error. It quotes the comment of a rejection.
     */
    public String messageForModel() {
        return switch (cause) {
            case EXPIRED_UNSEEN ->
                "The approval request expired before anyone had been shown it, so this action was not run. Nobody rejected it."
                        + NO_DETOUR;
            case TOO_LARGE ->
                "The approval request was too large to show to a person, so this action was not run. Nobody rejected it. Ask for less at a time.";
            case NO_APPROVER -> "Nobody is entitled to approve this action, so it was not run." + NO_DETOUR;
            default -> messageForKind();
        };
    }

    private String messageForKind() {
        return switch (kind) {
            case APPROVED -> "A person approved this action. Do only what was approved.";
            case REJECTED -> "A person rejected this action, so it was not run." + quotedComment() + NO_DETOUR;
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

    private String quotedComment() {
        return comment.isEmpty()
                ? ""
                : " Their reason: \"" + comment.replace("\\", "\\\\").replace("\"", "\\\"") + "\".";
    }

    @Override
    public String toString() {
        return "Outcome[" + requestId + " " + kind + ", cause " + cause + "]";
    }

    private List<Object> parts() {
        return List.of(requestId, kind, cause, decision, decidedBy, comment, reason, at);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Outcome that && parts().equals(that.parts()));
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }
}
