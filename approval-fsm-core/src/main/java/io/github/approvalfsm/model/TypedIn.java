package io.github.approvalfsm.model;

import java.util.Objects;

/**
 * Where a decision was typed. It counts only for a request that this chat has shown.
 *
 * @param chat the chat that the message was sent in
 */
public record TypedIn(String chat) {
    /** Refuses null. */
    public TypedIn {
        Objects.requireNonNull(chat, "chat is null");
    }

    @Override
    public String toString() {
        return "TypedIn[]";
    }
}
