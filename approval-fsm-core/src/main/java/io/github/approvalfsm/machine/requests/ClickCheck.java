package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Prompt;
import io.github.approvalfsm.model.Question;
import org.jspecify.annotations.Nullable;

/** Says why a submission must not count. It never looks for another request to apply it to. */
final class ClickCheck {
    private final RequestStack stack;
    private final Entitlements entitlements;
    private final long doubleTap;

    // The latest tap by an approver, and the latest before it on any other request.
    private int lastTapSequence;
    private long lastTapAt = Moment.LONG_AGO;
    private long earlierTapAt = Moment.LONG_AGO;

    ClickCheck(RequestStack stack, Entitlements entitlements, long doubleTap) {
        this.stack = stack;
        this.entitlements = entitlements;
        this.doubleTap = doubleTap;
    }

    ClickResult.@Nullable Reason refusal(
            Moment now, Submission submission, @Nullable Request request, Showing showing, boolean runIsOpen) {
        if (!runIsOpen && (request == null || !request.endedBeforeItsRun())) {
            return ClickResult.Reason.RUN_ENDED;
        }
        if (showing.isOnOtherCard()) {
            return ClickResult.Reason.WRONG_CARD;
        }
        if (request == null) {
            return ClickResult.Reason.UNKNOWN_REQUEST;
        }
        if (!request.accepts(Trigger.DECIDE)) {
            return whyNotWaiting(request);
        }
        if (!showing.wasShown()) {
            return ClickResult.Reason.NOT_SHOWN_YET;
        }
        if (!entitlements.mayReject(request, submission.operator())
                || (entitlements.countsOnlyInEscalationChat(request, submission.operator())
                        && !showing.isInEscalationChat())) {
            return ClickResult.Reason.NOT_APPROVER;
        }
        if (!isOfItsKind(submission, request.asked())) {
            return ClickResult.Reason.NOT_OFFERED;
        }
        if (submission.action() instanceof Decision decision
                && decision.allows()
                && !entitlements.mayAllow(request, submission.operator())) {
            return ClickResult.Reason.REQUESTER;
        }
        if (submission.action() instanceof Decision decision
                && decision.grants()
                && !entitlements.mayGrant(request, decision, submission.operator())) {
            return ClickResult.Reason.NOT_OFFERED;
        }
        long otherTapAt = request.sequence == lastTapSequence ? earlierTapAt : lastTapAt;
        return now.monotonic() - otherTapAt < doubleTap ? ClickResult.Reason.TOO_SOON : null;
    }

    /** A request takes only a decision, and a question takes only a response that its card offers. */
    private static boolean isOfItsKind(Submission submission, Prompt asked) {
        if (asked instanceof Question question) {
            return submission.action() instanceof Click.Response response
                    && Answers.isOffered(
                            question, response, submission.comment().typed());
        }
        return submission.action() instanceof Decision;
    }

    private static ClickResult.Reason whyNotWaiting(Request request) {
        if (request.hasEnded()) {
            return request.whyTooLate();
        }
        return request.isUndecided() ? ClickResult.Reason.QUEUED : ClickResult.Reason.BEING_CONFIRMED;
    }

    /** Refused taps count too, since the first half of a double tap may hit buttons that have yet to be taken off. */
    void noteTap(Moment now, Operator operator, Request request) {
        Request active = stack.active();
        boolean byApprover = entitlements.ofRun().includes(operator)
                || entitlements.mayReject(request, operator)
                || (active != null && entitlements.mayReject(active, operator));
        if (!byApprover) {
            return;
        }
        if (request.sequence != lastTapSequence) {
            earlierTapAt = lastTapAt;
            lastTapSequence = request.sequence;
        }
        lastTapAt = now.monotonic();
    }
}
