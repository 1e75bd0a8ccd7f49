package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.Timing;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says why a press must not count (C1, C6). It never looks for another request to apply it to. */
final class ClickCheck {
    private static final List<Decision> ONCE = List.of(Decision.ALLOW_ONCE, Decision.REJECT);
    private static final List<Decision> ONCE_OR_FOR_RUN = List.of(Decision.values());

    private final Ledger run;
    private final Requests requests;

    // The latest tap by an approver, and the latest before it on any other request.
    private int lastTapSequence;
    private long lastTapAt = Step.LONG_AGO;
    private long earlierTapAt = Step.LONG_AGO;

    ClickCheck(Ledger run, Requests requests) {
        this.run = run;
        this.requests = requests;
    }

    static List<Decision> offered(ApprovalRequest asked, Approvers approvers) {
        return asked.grantScope().isPresent() && approvers.required() == 1 ? ONCE_OR_FOR_RUN : ONCE;
    }

    /** A ticket may beat the send's reply (C4). A press without one has only the card to vouch for its run. */
    boolean isOnOtherCard(Press press) {
        boolean comparable = press.cardId() != null && (run.cardId != null || press.ticket() == null);
        return comparable && !Objects.equals(press.cardId(), run.cardId);
    }

    @Nullable
    Request requestOf(Press press) {
        Ticket ticket = press.ticket();
        return ticket != null ? requests.find(ticket) : requests.find(Objects.requireNonNull(press.requestId()));
    }

    ClickResult.@Nullable Reason refusal(Press press, @Nullable Request request) {
        if (run.ended) {
            return ClickResult.Reason.RUN_ENDED;
        }
        if (isOnOtherCard(press)) {
            return ClickResult.Reason.WRONG_CARD;
        }
        if (request == null) {
            return ClickResult.Reason.UNKNOWN_REQUEST;
        }
        if (request != requests.active()) {
            return request.hasEnded() ? request.lateClick : ClickResult.Reason.QUEUED;
        }
        if (request.state() != RequestState.DISPLAYING_PENDING) {
            return ClickResult.Reason.BEING_CONFIRMED;
        }
        if (!request.waiting().isShown()) {
            return ClickResult.Reason.NOT_SHOWN_YET;
        }
        // Ages are compared, not dates, so that setting the wall clock after the showing changes nothing.
        if (press.sentAt() != null
                && press.sentAt().isBefore(run.instant().minusMillis(run.now - request.waiting().shownAt))) {
            return ClickResult.Reason.SENT_BEFORE_SHOWN;
        }
        Approvers approvers = requests.approversOf(request);
        if (!approvers.includes(press.operator())) {
            return ClickResult.Reason.NOT_APPROVER;
        }
        if (!offered(request.waiting().asked, approvers).contains(press.decision())) {
            return ClickResult.Reason.NOT_OFFERED;
        }
        long otherTapAt = request.sequence == lastTapSequence ? earlierTapAt : lastTapAt;
        return run.now - otherTapAt < run.millis(Timing.DOUBLE_TAP) ? ClickResult.Reason.TOO_SOON : null;
    }

    /** Refused taps count too: the first half of a double tap may land on a face that is out of date. */
    void noteTap(Operator operator, Request request) {
        Request active = requests.active();
        boolean byApprover = requests.approvers().includes(operator)
                || requests.approversOf(request).includes(operator)
                || (active != null && requests.approversOf(active).includes(operator));
        if (!byApprover) {
            return;
        }
        if (request.sequence != lastTapSequence) {
            earlierTapAt = lastTapAt;
            lastTapSequence = request.sequence;
        }
        lastTapAt = run.now;
    }
}
