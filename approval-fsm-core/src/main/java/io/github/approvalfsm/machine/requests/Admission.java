package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.requests.PreparedRequest.Refusal;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says at once why a request cannot be queued. */
record Admission(Journal journal, RequestStack stack, Entitlements entitlements) {

    /** Returns the outcome of a request that is turned away, or nothing for one that may be queued. */
    Optional<Outcome> screen(Moment now, PreparedRequest prepared, boolean runIsOpen, boolean auditIsBehind) {
        ApprovalRequest asked = prepared.request;
        Refusal why = runIsOpen
                ? refusalOf(prepared, auditIsBehind)
                : new Refusal(Outcome.Kind.RUN_ENDED, Cause.RUN_ENDED, "the run had ended");
        if (why == null) {
            return Optional.empty();
        }
        Outcome outcome = new Outcome(
                asked.id(), why.kind(), why.cause(), Optional.empty(), List.of(), "", why.explanation(), now.instant());
        journal.add(new Change.Audited(journal.asked(now, asked), false));
        journal.add(new Change.Audited(journal.ended(asked, outcome, Answers.of(asked, outcome, null)), false));
        if (runIsOpen && why.cause() != Cause.DUPLICATE_ID) {
            reject(asked, outcome);
        }
        return Optional.of(outcome);
    }

    boolean canRememberMore() {
        return stack.seenCount() < journal.rules.maxIds();
    }

    private @Nullable Refusal refusalOf(PreparedRequest prepared, boolean auditIsBehind) {
        RequestRules rules = journal.rules;
        if (stack.withId(prepared.request.id()) != null) {
            return new Refusal(Outcome.Kind.NOT_ACCEPTED, Cause.DUPLICATE_ID, "the run has seen this request id");
        } else if (!canRememberMore()) {
            return Refusal.overLimit("the run has seen " + rules.maxIds() + " request ids (maxIdsPerRun)");
        } else if (auditIsBehind) {
            return Refusal.overLimit("a listener has fallen behind, and its queue of audit events is full");
        } else if (stack.pendingCount() >= rules.maxPending()) {
            return Refusal.overLimit("the run has " + rules.maxPending() + " pending requests (maxPendingPerRun)");
        }
        String nobody = entitlements.whyNobodyMayAllow(prepared.request);
        return nobody == null ? prepared.refusal : new Refusal(Outcome.Kind.NOT_ACCEPTED, Cause.NO_APPROVER, nobody);
    }

    /** Remembers a new id, and rejects it at the gateway, where a remote agent may be waiting. */
    private void reject(ApprovalRequest asked, Outcome outcome) {
        Cause cause = outcome.cause();
        int sequence = Change.ForGateway.UNSEEN;
        if (canRememberMore()) {
            Request seen = stack.markSeen(asked.id());
            seen.remember(outcome);
            sequence = seen.sequence;
            if (asked.question().isEmpty() && (cause == Cause.TOO_LARGE || cause == Cause.UNDELIVERABLE)) {
                journal.add(new Change.Unshowable(seen, outcome));
            }
        }
        journal.add(Change.ForGateway.rejection(asked, sequence, cause));
    }
}
