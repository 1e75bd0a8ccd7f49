package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.model.Cause;

/** What keeps a card from offering its request. The request ends with this cause if no card is left to offer it. */
record Obstacle(Kind kind, Cause cause, String error) {
    enum Kind {
        /** The bot may not write to the card's chat. Somebody may yet mend that. */
        CHAT_UNREACHABLE,
        /** The platform will not take the request's text. */
        TEXT_REFUSED,
        /** The text is too large for this card, so one with a file takes its place. */
        NEEDS_FILE
    }
}
