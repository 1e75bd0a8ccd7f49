package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A click or a typed decision. It names its request by ticket or by id. */
public record Press(
        @Nullable Ticket ticket,
        @Nullable String requestId,
        @Nullable String cardId,
        Operator operator,
        Decision decision,
        Comment comment,
        @Nullable Instant sentAt) {
    @Override
    public String toString() {
        return "Press[" + decision + "]";
    }
}
