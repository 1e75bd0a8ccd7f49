package io.github.approvalfsm.machine.requests;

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
        if (!runIsOpen) {
            return turnAway(now, asked, Outcome.Kind.RUN_ENDED, Cause.RUN_ENDED, "the run had ended");
        }
        if (stack.withId(asked.id()) != null) {
            return turnAway(
                    now, asked, Outcome.Kind.NOT_ACCEPTED, Cause.DUPLICATE_ID, "the run has seen this request id");
        }
        String limit = limitPassed(auditIsBehind);
        if (limit != null) {
            return reject(now, asked, Outcome.Kind.NOT_ACCEPTED, Cause.OVER_LIMIT, limit);
        }
        String nobody = entitlements.whyNobodyMayAllow(asked);
        if (nobody != null) {
            return reject(now, asked, Outcome.Kind.NOT_ACCEPTED, Cause.NO_APPROVER, nobody);
        }
        PreparedRequest.Refusal refusal = prepared.refusal;
        return refusal == null
                ? Optional.empty()
                : reject(now, asked, refusal.kind(), refusal.cause(), refusal.explanation());
    }

    boolean canRememberMore() {
        return stack.seenCount() < journal.rules.maxIds();
    }

    private @Nullable String limitPassed(boolean auditIsBehind) {
        if (!canRememberMore()) {
            return "the run has seen " + journal.rules.maxIds() + " request ids (maxIdsPerRun)";
        }
        if (auditIsBehind) {
            return "a listener has fallen behind, and its queue of audit events is full";
        }

        if (stack.pendingCount() >= journal.rules.maxPending()) {
            return "the run has " + journal.rules.maxPending() + " pending requests (maxPendingPerRun)";
        }
        return null;
    }

    /** Turns a new id away, and rejects it at the gateway, where a remote agent may be waiting. */
    private Optional<Outcome> reject(
            Moment now, ApprovalRequest asked, Outcome.Kind kind, Cause cause, String explanation) {
        Optional<Outcome> outcome = turnAway(now, asked, kind, cause, explanation);
        int sequence = Change.ForGateway.UNSEEN;
        if (canRememberMore()) {
            Request seen = stack.markSeen(asked.id());
            seen.remember(outcome.orElseThrow());
            sequence = seen.sequence;
            if (asked.question().isEmpty() && (cause == Cause.TOO_LARGE || cause == Cause.UNDELIVERABLE)) {
                journal.add(new Change.Unshowable(seen, outcome.orElseThrow()));
            }
        }
        journal.add(Change.ForGateway.rejection(asked, sequence, cause));
        return outcome;
    }

    private Optional<Outcome> turnAway(
            Moment now, ApprovalRequest asked, Outcome.Kind kind, Cause cause, String explanation) {
        Outcome outcome =
                new Outcome(asked.id(), kind, cause, Optional.empty(), List.of(), "", explanation, now.instant());
        journal.add(new Change.Audited(journal.asked(now, asked), false));
        journal.add(new Change.Audited(journal.ended(asked, outcome, Answers.of(asked, outcome, null)), false));
        return Optional.of(outcome);
    }
}
