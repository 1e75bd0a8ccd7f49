package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.TypedIn;
import org.jspecify.annotations.Nullable;

/** What a person has clicked or typed, before it is checked. It names its request by ticket or by id. */
public record Submission(
        @Nullable Ticket ticket,
        @Nullable String requestId,
        @Nullable String cardId,
        Operator operator,
        Click.Action action,
        Comment comment,
        @Nullable TypedIn typedIn) {

    /** Returns whether it came from a button on a card. */
    public boolean isClick() {
        return ticket != null || cardId != null;
    }

    @Override
    public String toString() {
        return "Submission[" + action + "]";
    }
}
