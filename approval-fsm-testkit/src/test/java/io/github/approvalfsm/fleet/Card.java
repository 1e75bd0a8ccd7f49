package io.github.approvalfsm.fleet;

import org.jspecify.annotations.Nullable;

/** A message in a chat, as people see it. */
final class Card {
    /** {@code ticket} is what the buttons carry; it is null if there are none. */
    record Face(String request, @Nullable String ticket) {}

    final String id;
    final String chat;
    Face face;
    boolean isDeleted;

    Card(String id, String chat, Face face) {
        this.id = id;
        this.chat = chat;
        this.face = face;
    }

    boolean hasButtons() {
        return !isDeleted && face.ticket() != null;
    }
}
