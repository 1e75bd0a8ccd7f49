package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RequestText;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An id that the run has seen. All that is large sits in {@link Waiting}, which goes when the request ends (T5). */
final class Request {
    /** How much of a request the platform still accepts on the card (W7). It only ever falls. */
    enum Detail {
        TEXT,
        NAMES,
        NOTHING
    }

    final String id;
    final int sequence;
    final @Nullable Approvers ownApprovers;
    final Moment deadline;

    /** The next request down the stack. */
    @Nullable
    Request below;

    /** Why a click is refused once the request has ended. */
    ClickResult.Reason lateClick = ClickResult.Reason.ALREADY_DECIDED;

    /** Kept only while a later report may correct it (M6). */
    @Nullable
    Outcome unconfirmed;

    private RequestState state = RequestState.QUEUED;
    private Detail detail = Detail.TEXT;
    private @Nullable Waiting waiting;

    Request(String id, int sequence, @Nullable Approvers ownApprovers, Moment deadline, @Nullable Waiting waiting) {
        this.id = id;
        this.sequence = sequence;
        this.ownApprovers = ownApprovers;
        this.deadline = deadline;
        this.waiting = waiting;
    }

    RequestState state() {
        return state;
    }

    /** The one place where a state changes (M1). Events are screened first, so a forbidden move here is a bug. */
    void moveTo(RequestState next, Ledger run) {
        if (!Transitions.allows(state, next)) {
            throw new IllegalStateException("no move from " + state + " to " + next);
        }
        state = next;
        run.version++;
        if (next != RequestState.DISPLAYING_PENDING && next != RequestState.RESOLVING) {
            waiting = null;
        } else {
            waiting().updatedAt = run.wall;
        }
    }

    boolean hasEnded() {
        return waiting == null;
    }

    boolean isUndecided() {
        return state == RequestState.QUEUED || state == RequestState.DISPLAYING_PENDING;
    }

    Waiting waiting() {
        return Objects.requireNonNull(waiting, "the request has ended");
    }

    Detail detail() {
        return detail;
    }

    void showAtMost(Detail most) {
        if (most.compareTo(detail) > 0) {
            detail = most;
        }
    }

    /** The part of a request that lives while it is queued, shown or resolving. */
    static final class Waiting {
        final ApprovalRequest asked;
        final RequestText text;
        final Waiter waiter;
        final Moment createdAt;
        long updatedAt;
        /** The monotonic time at which its buttons were first known to be on a card. */
        long shownAt = Step.NEVER;

        /** Who has allowed so far; once resolving, who decided. */
        List<Operator> votes = List.of();

        @Nullable
        Decision decision;

        Comment comment = Comment.NONE;

        Waiting(ApprovalRequest asked, RequestText text, Waiter waiter, Moment createdAt) {
            this.asked = asked;
            this.text = text;
            this.waiter = waiter;
            this.createdAt = createdAt;
            updatedAt = createdAt.wall();
        }

        boolean isShown() {
            return shownAt != Step.NEVER;
        }

        void shown(long now) {
            shownAt = Math.min(shownAt, now);
        }

        Decision storedDecision() {
            return Objects.requireNonNull(decision, "the request is not resolving");
        }
    }
}
