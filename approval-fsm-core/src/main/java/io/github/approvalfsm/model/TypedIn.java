package io.github.approvalfsm.model;

import java.time.Instant;
import java.util.Objects;

/**
 * Where and when a decision was typed. Ids recur from run to run and messages arrive late, so a typed decision counts
 * only for a request that this chat had shown by then.
 *
 * @param chat the chat that the message was sent in
 * @param sentAt when it was sent, by the platform's clock
 */
public record TypedIn(String chat, Instant sentAt) {
    /** Refuses null. */
    public TypedIn {
        Objects.requireNonNull(chat, "chat is null");
        Objects.requireNonNull(sentAt, "sentAt is null");
    }

    @Override
    public String toString() {
        return "TypedIn[" + sentAt + "]";
    }
}
