package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A person's answer, clicked or typed. It names its request by ticket or by id. */
public record Answer(
        @Nullable Ticket ticket,
        @Nullable String requestId,
        @Nullable String cardId,
        Operator operator,
        Decision decision,
        Comment comment,
        @Nullable Instant sentAt) {
    @Override
    public String toString() {
        return "Answer[" + decision + "]";
    }
}
