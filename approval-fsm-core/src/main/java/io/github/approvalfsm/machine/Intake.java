package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Outcome;
import org.jspecify.annotations.Nullable;

/** Takes a new request, or says at once why not (M4, M7, T5). */
final class Intake {
    private Intake() {}

    /** Returns the outcome of a request that cannot be queued, or null for one that can. */
    static @Nullable Outcome screen(Submission submission, Ledger run, Requests requests, Endings endings) {
        ApprovalRequest asked = submission.request;
        if (run.ended) {
            return endings.turnAway(asked, Outcome.Kind.RUN_ENDED, Cause.RUN_ENDED, "the run had ended");
        }
        if (requests.find(asked.id()) != null) {
            return endings.turnAway(
                    asked, Outcome.Kind.NOT_ACCEPTED, Cause.DUPLICATE_ID, "the run has seen this request id");
        }
        if (!requests.canRememberMore()) {
            return overLimit(asked, endings, "the run has seen " + run.settings.maxIds + " request ids (maxIdsPerRun)");
        }
        if (submission.auditIsBehind) {
            return overLimit(asked, endings, "a listener has fallen behind, and its queue of audit events is full");
        }
        if (submission.tooLarge) {
            return overLimit(asked, endings, "the request's text is over the limit of 1 MB");
        }
        if (requests.pending() >= run.settings.maxPending) {
            return overLimit(
                    asked, endings, "the run has " + run.settings.maxPending + " pending requests (maxPendingPerRun)");
        }
        if (submission.text == null) {
            return endings.rejectAtOnce(
                    asked, Outcome.Kind.UNDELIVERABLE, Cause.UNDELIVERABLE, "the masker threw or returned null");
        }
        return null;
    }

    private static Outcome overLimit(ApprovalRequest asked, Endings endings, String reason) {
        return endings.rejectAtOnce(asked, Outcome.Kind.NOT_ACCEPTED, Cause.OVER_LIMIT, reason);
    }
}
