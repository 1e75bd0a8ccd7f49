package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RunId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A verdict for the gateway. It is the same on every attempt, and a request never gets two. */
public final class Resolution {
    private final RunId run;
    private final long version;
    private final ApprovalRequest request;
    private final Decision decision;
    private final Cause cause;
    private final List<Operator> decidedBy;
    private final String comment;
    private final Optional<String> cardId;
    private final String idempotencyKey;

    /** Makes one from its parts, as a test may. The accessors say what each part means. */
    public Resolution(
            RunId run,
            long version,
            ApprovalRequest request,
            Decision decision,
            Cause cause,
            List<Operator> decidedBy,
            String comment,
            Optional<String> cardId,
            String idempotencyKey) {
        this.run = run;
        this.version = version;
        this.request = request;
        this.decision = decision;
        this.cause = cause;
        this.decidedBy = List.copyOf(decidedBy);
        this.comment = comment;
        this.cardId = cardId;
        this.idempotencyKey = idempotencyKey;
    }

    /** Returns the run's key and generation. */
    public RunId run() {
        return run;
    }

    /** Returns the run's version when the verdict was stored. */
    public long version() {
        return version;
    }

    /** Returns the request, as it was asked. */
    public ApprovalRequest request() {
        return request;
    }

    /** Returns the verdict; {@link Decision#REJECT} whenever no person decided. */
    public Decision decision() {
        return decision;
    }

    /**
     * Returns {@code DECIDED}, or why the engine rejects: {@code EXPIRED}, {@code CANCELLED}, {@code SHUTDOWN}, {@code
     * UNDELIVERABLE} or {@code OVER_LIMIT}.
     */
    public Cause cause() {
        return cause;
    }

    /** Returns everyone who allowed, or the one who rejected; empty unless the cause is {@code DECIDED}. */
    public List<Operator> decidedBy() {
        return decidedBy;
    }

    /** Returns the reason typed with a rejection, or an empty string. */
    public String comment() {
        return comment;
    }

    /** Returns the run's card when the verdict was stored, if known. */
    public Optional<String> cardId() {
        return cardId;
    }

    /** Returns at most 50 characters of {@code [A-Za-z0-9_-]}, unique to this generation and request. */
    public String idempotencyKey() {
        return idempotencyKey;
    }

    /** Returns the request's id. */
    public String requestId() {
        return request.id();
    }

    /** Returns the key that the run was opened with. */
    public String runKey() {
        return run.key();
    }

    /** Returns what tells this run from others with the same key. */
    public String generation() {
        return run.generation();
    }

    @Override
    public String toString() {
        return "Resolution[" + run + ", " + requestId() + " " + decision + ", cause " + cause + "]";
    }

    private List<Object> parts() {
        return List.of(run, version, request, decision, cause, decidedBy, comment, cardId, idempotencyKey);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Resolution that && parts().equals(that.parts()));
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }
}
