package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.List;
import java.util.Optional;

/** Every way in which a request ends. Each makes one outcome, and tells the waiter, the card and the audit trail. */
final class Endings {
    private final Ledger run;
    private final Requests requests;
    private final Outbox outbox;
    private final Picture picture;

    Endings(Ledger run, Requests requests, Outbox outbox, Picture picture) {
        this.run = run;
        this.requests = requests;
        this.outbox = outbox;
        this.picture = picture;
    }

    /** Ends a resolving request with its stored decision (D1). */
    void confirm(Request request) {
        Decision decision = request.waiting().storedDecision();
        String reason = decision.allows() ? "allowed by an approver" : "rejected by an approver";
        run.emit(Effect.Notice.DECISION_CONFIRMED);
        end(
                request,
                decision.allows() ? RequestState.RESOLVED_APPROVED : RequestState.RESOLVED_REJECTED,
                withStoredDecision(request, kindOf(decision), Cause.DECIDED, reason));
    }

    /** Ends a resolving request whose decision the gateway may or may not have applied (D4, M9). */
    void leaveUnconfirmed(Request request, Cause cause, String reason) {
        outbox.drop(request.id);
        request.unconfirmed = withStoredDecision(request, Outcome.Kind.UNCONFIRMED, cause, reason);
        end(request, RequestState.ARCHIVED, request.unconfirmed);
    }

    /** Approves a queued request under an earlier grant (C8). */
    void approveByGrant(Request request, Operator granter) {
        String reason = "allowed for the run by an approver";
        end(
                request,
                RequestState.ARCHIVED,
                decided(request.id, Decision.ALLOW_FOR_RUN, Cause.GRANTED, List.of(granter), reason));
    }

    /** Ends a pending request that nobody wants decided any more (D5, M8, M9). */
    void withdraw(Request request, Outcome.Kind kind, Cause cause, String reason) {
        if (!request.isUndecided()) {
            leaveUnconfirmed(request, cause, reason + " before the gateway confirmed the decision");
            return;
        }
        ApprovalRequest asked = request.waiting().asked;
        request.lateClick = kind == Outcome.Kind.EXPIRED ? ClickResult.Reason.EXPIRED : ClickResult.Reason.WITHDRAWN;
        end(request, RequestState.ARCHIVED, undecided(request.id, kind, cause, reason));
        if (cause != Cause.RUN_ENDED) {
            outbox.addRejection(asked, request.sequence, cause);
        }
    }

    /** Applies a verdict from outside (M6), and returns whether it ended or corrected the request. */
    boolean takeVerdict(Request request, Decision decision) {
        Outcome elsewhere = decided(request.id, decision, Cause.DECIDED_ELSEWHERE, List.of(), "decided elsewhere");
        if (request.unconfirmed != null) {
            correct(request, request.unconfirmed, elsewhere);
        } else if (request.hasEnded()) {
            run.emit(Effect.Notice.IGNORED_EVENT);
            return false;
        } else if (!request.isUndecided() && request.waiting().storedDecision().allows() == decision.allows()) {
            confirm(request);
        } else {
            end(request, RequestState.ARCHIVED, elsewhere);
        }
        return true;
    }

    private void correct(Request request, Outcome was, Outcome elsewhere) {
        Outcome truth = kindOf(was.decision().orElseThrow()) != elsewhere.kind()
                ? elsewhere
                : new Outcome(
                        was.requestId(),
                        elsewhere.kind(),
                        Cause.DECIDED,
                        was.decision(),
                        was.decidedBy(),
                        was.comment(),
                        "confirmed late by the host",
                        elsewhere.at());
        request.unconfirmed = null;
        run.version++;
        picture.corrected(request, truth);
        run.audit(new AuditEvent.Corrected(run.id, truth.at(), truth));
    }

    /** Answers a request without touching the run. */
    Outcome turnAway(ApprovalRequest asked, Outcome.Kind kind, Cause cause, String reason) {
        Outcome outcome = undecided(asked.id(), kind, cause, reason);
        run.auditTurnedAway(new AuditEvent.Asked(run.id, outcome.at(), asked));
        run.auditTurnedAway(new AuditEvent.Ended(run.id, outcome.at(), asked, outcome));
        return outcome;
    }

    /** Answers a request that cannot be queued, and frees the remote agent that waits for it (D5). */
    Outcome rejectAtOnce(ApprovalRequest asked, Outcome.Kind kind, Cause cause, String reason) {
        if (requests.canRememberMore()) {
            outbox.addRejection(asked, requests.markSeen(asked.id(), ClickResult.Reason.WITHDRAWN).sequence, cause);
        } else {
            outbox.addRejectionOfUnseen(asked);
        }
        return turnAway(asked, kind, cause, reason);
    }

    private void end(Request request, RequestState state, Outcome outcome) {
        Request.Waiting waiting = request.waiting();
        requests.end(request, state);
        picture.ended(request, waiting, outcome);
        run.emit(new Effect.Deliver(waiting.waiter, outcome));
        run.audit(new AuditEvent.Ended(run.id, outcome.at(), waiting.asked, outcome));
    }

    private Outcome withStoredDecision(Request request, Outcome.Kind kind, Cause cause, String reason) {
        Request.Waiting stored = request.waiting();
        return new Outcome(
                request.id,
                kind,
                cause,
                Optional.of(stored.storedDecision()),
                stored.votes,
                stored.comment.typed,
                reason,
                run.instant());
    }

    private Outcome decided(String id, Decision decision, Cause cause, List<Operator> by, String reason) {
        return new Outcome(id, kindOf(decision), cause, Optional.of(decision), by, "", reason, run.instant());
    }

    private Outcome undecided(String id, Outcome.Kind kind, Cause cause, String reason) {
        return new Outcome(id, kind, cause, Optional.empty(), List.of(), "", reason, run.instant());
    }

    private static Outcome.Kind kindOf(Decision decision) {
        return decision.allows() ? Outcome.Kind.APPROVED : Outcome.Kind.REJECTED;
    }
}
