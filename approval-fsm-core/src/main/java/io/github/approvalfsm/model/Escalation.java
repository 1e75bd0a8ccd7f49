package io.github.approvalfsm.model;

import io.github.approvalfsm.internal.Checks;
import java.time.Duration;
import java.util.Objects;

/**
 * Who else is asked when a request stays unanswered.
 *
 * @param after how long after the request became active
 * @param approvers who may then decide it too
 * @param chat where they get a card
 */
public record Escalation(Duration after, Approvers approvers, String chat) {
    /** Refuses a bad part by name. White space around the chat is dropped. */
    public Escalation {
        Checks.between(Duration.ZERO, after, "escalateAfter");
        if (Objects.requireNonNull(approvers, "escalation approvers is null").required() != 1) {
            throw new IllegalArgumentException(
                    "escalation approvers cannot use requiring(n); the request's own count stays");
        }
        chat = Limits.checkId(chat, "escalation chat").strip();
    }

    @Override
    public String toString() {
        return "Escalation[" + after + ", " + approvers + "]";
    }
}
