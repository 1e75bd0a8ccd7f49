package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Every way in which a request ends. Each makes one outcome if the table has a move for it, and returns whether it had.
 * An explanation is the sentence that a developer reads in {@link Outcome#reason()}.
 */
final class Outcomes {
    private final Journal journal;
    private final RequestStack stack;

    /** Whoever stopped the run, if anyone has. Every request that ends afterwards ends because of that. */
    private List<Operator> stopper = List.of();

    Outcomes(Journal journal, RequestStack stack) {
        this.journal = journal;
        this.stack = stack;
    }

    void noteStop(Operator person) {
        stopper = List.of(person);
    }

    Optional<Operator> stoppedBy() {
        return stopper.stream().findFirst();
    }

    /** Ends a resolving request with its stored decision, if that and {@code heard} both allow or both reject. */
    boolean confirm(Moment now, Request request, Decision heard) {
        Trigger trigger = heard.allows() ? Trigger.CONFIRM_APPROVAL : Trigger.CONFIRM_REJECTION;
        String explanation = heard.allows() ? "allowed by an approver" : "rejected by an approver";
        return request.accepts(trigger)
                && request.pending().decision().orElseThrow().allows() == heard.allows()
                && end(
                        now,
                        request,
                        trigger,
                        was -> withStoredDecision(now, was, kindOf(heard), Cause.DECIDED, explanation));
    }

    /** Ends a resolving request whose decision the gateway may or may not have applied. */
    boolean giveUp(Moment now, Request request, Cause cause, String explanation) {
        return end(
                now,
                request,
                Trigger.GIVE_UP,
                was -> withStoredDecision(now, was, Outcome.Kind.UNCONFIRMED, cause, explanation));
    }

    /** Ends a question. It never becomes resolving, so no path leads from an answer to an approval. */
    void answer(Moment now, Request request, Submission submission) {
        request.pending().storeResponse(submission);
        end(
                now,
                request,
                Trigger.WITHDRAW,
                was -> withStoredDecision(now, was, Outcome.Kind.CANCELLED, Cause.DECIDED, "a person responded"));
    }

    void approveByGrant(Moment now, Request request, Operator granter) {
        end(
                now,
                request,
                Trigger.GRANT,
                was -> decided(
                        now,
                        request.id(),
                        Decision.ALLOW_FOR_RUN,
                        Cause.GRANTED,
                        List.of(granter),
                        "allowed for the run by an approver"));
    }

    /** Ends an undecided request. A remote agent hears a rejection, or it would wait for ever. */
    boolean withdraw(Moment now, Request request, Outcome.Kind kind, Cause cause, String explanation) {
        if (!request.accepts(Trigger.WITHDRAW)) {
            return false;
        }
        ApprovalRequest asked = request.pending().asked();
        end(
                now,
                request,
                Trigger.WITHDRAW,
                was -> new Outcome(
                        request.id(), kind, cause, Optional.empty(), stopper, "", explanation, now.instant()));
        if (cause != Cause.RUN_ENDED) {
            journal.add(Change.ForGateway.rejection(asked, request.sequence(), cause));
        }
        return true;
    }

    void expire(Moment now, Request request) {
        if (request.pending().wasShown()) {
            withdraw(now, request, Outcome.Kind.EXPIRED, Cause.EXPIRED, "nobody decided in time");
        } else {
            withdraw(
                    now,
                    request,
                    Outcome.Kind.EXPIRED,
                    Cause.EXPIRED_UNSEEN,
                    "it expired before any card had shown it");
        }
    }

    /** Ends a request that the host no longer waits for, however far it has come. */
    boolean abandon(Moment now, Request request, Outcome.Kind kind, Cause cause, String explanation) {
        return withdraw(now, request, kind, cause, explanation)
                || giveUp(now, request, cause, explanation + " before the gateway confirmed the decision");
    }

    /** Applies a decision from outside the run. The host knows what really ran, so its word wins. */
    boolean decidedElsewhere(Moment now, Request request, Decision decision) {
        Outcome elsewhere =
                decided(now, request.id(), decision, Cause.DECIDED_ELSEWHERE, List.of(), "decided elsewhere");
        return confirm(now, request, decision)
                || end(now, request, Trigger.OVERRULE, was -> elsewhere)
                || correct(request, elsewhere);
    }

    private boolean correct(Request request, Outcome elsewhere) {
        Outcome was = request.unconfirmed();
        if (was == null) {
            return false;
        }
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
        request.remember(truth);
        journal.raiseVersion();
        journal.add(new Change.Corrected(request, truth));
        journal.audit(new AuditEvent.Corrected(journal.run(), truth.at(), truth));
        return true;
    }

    private boolean end(Moment now, Request request, Trigger trigger, Function<Pending, Outcome> outcomeOf) {
        if (!request.accepts(trigger)) {
            return false;
        }
        Pending was = request.pending();
        stack.move(now, request, trigger);
        Outcome outcome = outcomeOf.apply(was);
        request.remember(outcome);
        Answer answer = was.asked()
                .question()
                .map(question -> Answers.of(outcome, question, was.response()))
                .orElse(null);
        journal.add(new Change.Ended(request, outcome, was.comment(), was.response(), answer));
        journal.audit(journal.ended(was.asked(), outcome, was.response()));
        return true;
    }

    private static Outcome withStoredDecision(
            Moment now, Pending was, Outcome.Kind kind, Cause cause, String explanation) {
        return new Outcome(
                was.asked().id(),
                kind,
                cause,
                was.decision(),
                was.votes(),
                was.comment().typed(),
                explanation,
                now.instant());
    }

    private static Outcome decided(
            Moment now, String id, Decision decision, Cause cause, List<Operator> by, String explanation) {
        return new Outcome(id, kindOf(decision), cause, Optional.of(decision), by, "", explanation, now.instant());
    }

    static Outcome undecided(Moment now, String id, Outcome.Kind kind, Cause cause, String explanation) {
        return new Outcome(id, kind, cause, Optional.empty(), List.of(), "", explanation, now.instant());
    }

    private static Outcome.Kind kindOf(Decision decision) {
        return decision.allows() ? Outcome.Kind.APPROVED : Outcome.Kind.REJECTED;
    }
}
