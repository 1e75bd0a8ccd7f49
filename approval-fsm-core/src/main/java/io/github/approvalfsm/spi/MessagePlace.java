package io.github.approvalfsm.spi;

import java.util.Objects;
import java.util.Optional;

/**
 * Where a message stands on the platform, in the terms that incoming messages use.
 *
 * @param chat the chat that holds it
 * @param thread the id of its thread's first message, which may be its own; empty outside any thread
 */
public record MessagePlace(String chat, Optional<String> thread) {
    /** Refuses null. */
    public MessagePlace {
        Objects.requireNonNull(chat, "chat is null");
        Objects.requireNonNull(thread, "thread is null");
    }

    /** Returns a place in this chat, outside any thread. */
    public static MessagePlace in(String chat) {
        return new MessagePlace(chat, Optional.empty());
    }

    @Override
    public String toString() {
        return "MessagePlace[]";
    }
}
