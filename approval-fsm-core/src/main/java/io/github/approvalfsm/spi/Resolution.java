package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RunId;
import java.util.List;
import java.util.Optional;

/**
 * What the gateway is sent about one request. It is the same on every attempt, and a request never gets two.
 *
 * @param run the run's key and generation
 * @param version the run's version when this was stored
 * @param request the request, as it was asked
 * @param decision what to do; {@link Decision#REJECT} whenever no person decided
 * @param cause {@code DECIDED} if a person decided. Otherwise why the engine rejects: {@code EXPIRED}, {@code
 *     EXPIRED_UNSEEN}, {@code CANCELLED}, {@code STOPPED}, {@code SHUTDOWN},
 *     {@code UNDELIVERABLE}, {@code TOO_LARGE}, {@code
 *     OVER_LIMIT} or {@code NO_APPROVER}.
 * @param decidedBy everyone who allowed, or the one who rejected; empty unless the cause is {@code DECIDED}
 * @param comment the reason typed with a rejection, or an empty string
 * @param cardId the card when this was stored, if known
 * @param idempotencyKey at most 50 characters of {@code [A-Za-z0-9_-]}, unique to this generation and request
 */
public record Resolution(
        RunId run,
        long version,
        ApprovalRequest request,
        Decision decision,
        Cause cause,
        List<Operator> decidedBy,
        String comment,
        Optional<String> cardId,
        String idempotencyKey) {

    /** Copies the list. */
    public Resolution {
        decidedBy = List.copyOf(decidedBy);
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
}
