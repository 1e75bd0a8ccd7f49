package io.github.approvalfsm.simulation;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Decision;

/**
 * What a person typed into a chat, and what they meant by it.
 *
 * @param read the card that they were looking at
 * @param decision what they meant to decide for its request; null if the message must decide nothing
 */
record Message(ChatMessage typed, Form form, Card read, Decision decision, String comment, Moment sent) {
    /** The ways in which people type at a card. */
    enum Form {
        /** The verb and the id, beside the card. */
        ID,
        /** The verb alone, as a reply to the card. */
        REPLY,
        REPLY_WITH_ID,
        /** The verb, and whatever id the bot's reply to their last message gave them. */
        AFTER_HINT,
        REPLY_WITH_ANOTHER_ID,
        VAGUE_REPLY,
        /** The verb alone, with nothing to say what it is about. */
        BARE_VERB,
        FROM_A_BOT,
        /** "stop", beside the card. */
        STOP,
        STOP_AS_REPLY;

        boolean stops() {
            return this == STOP || this == STOP_AS_REPLY;
        }

        boolean decides() {
            return compareTo(AFTER_HINT) <= 0;
        }

        boolean isReply() {
            return this != ID && this != AFTER_HINT && this != BARE_VERB && this != STOP;
        }
    }

    @Override
    public String toString() {
        return typed.id() + " '" + typed.text() + "' by " + typed.sender().ids() + " in " + typed.chatId()
                + typed.thread().map(root -> ", thread " + root).orElse("")
                + typed.repliesTo().map(parent -> ", replying to " + parent).orElse("") + " (" + form + " at " + read
                + ")";
    }
}
