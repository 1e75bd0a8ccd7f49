package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import org.jspecify.annotations.Nullable;

/** Says why an answer must not count. It never looks for another request to apply it to. */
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
            Moment now, Answer answer, @Nullable Request request, Showing showing, boolean runIsOpen) {
        if (!runIsOpen) {
            return ClickResult.Reason.RUN_ENDED;
        }
        if (showing.isOnOtherCard()) {
            return ClickResult.Reason.WRONG_CARD;
        }
        if (request == null) {
            return ClickResult.Reason.UNKNOWN_REQUEST;
        }
        if (!request.accepts(Trigger.DECIDE)) {
            return switch (request.state()) {
                case QUEUED -> ClickResult.Reason.QUEUED;
                case RESOLVING -> ClickResult.Reason.BEING_CONFIRMED;
                default -> request.lateClickRefusal();
            };
        }
        if (showing.since() == Moment.NEVER) {
            return ClickResult.Reason.NOT_SHOWN_YET;
        }
        // Ages are compared, not dates, so that setting the wall clock after the showing changes nothing.
        if (answer.sentAt() != null
                && answer.sentAt().isBefore(now.instant().minusMillis(now.monotonic() - showing.since()))) {
            return ClickResult.Reason.SENT_BEFORE_SHOWN;
        }
        if (!entitlements.of(request).includes(answer.operator())) {
            return ClickResult.Reason.NOT_APPROVER;
        }
        if (!entitlements.offered(request).contains(answer.decision())) {
            return ClickResult.Reason.NOT_OFFERED;
        }
        long otherTapAt = request.sequence() == lastTapSequence ? earlierTapAt : lastTapAt;
        return now.monotonic() - otherTapAt < doubleTap ? ClickResult.Reason.TOO_SOON : null;
    }

    /** Refused taps count too: the first half of a double tap may land on a face that is out of date. */
    void noteTap(Moment now, Operator operator, Request request) {
        Request active = stack.active();
        boolean byApprover = entitlements.ofRun().includes(operator)
                || entitlements.of(request).includes(operator)
                || (active != null && entitlements.of(active).includes(operator));
        if (!byApprover) {
            return;
        }
        if (request.sequence() != lastTapSequence) {
            earlierTapAt = lastTapAt;
            lastTapSequence = request.sequence();
        }
        lastTapAt = now.monotonic();
    }
}
