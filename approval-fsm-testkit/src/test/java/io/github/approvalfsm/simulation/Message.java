package io.github.approvalfsm.simulation;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Decision;

/**
 * What a person typed into a chat, and what they meant by it.
 *
 * @param read the card that they were looking at
 * @param named the card whose code they typed, or null
 * @param decision what they meant to decide for its request; null if the message must decide nothing
 */
record Message(ChatMessage typed, Form form, Card read, Card named, Decision decision, String comment, Moment sent) {
    /** The ways in which people type at a card. */
    enum Form {
        /** The verb and the code, beside the card. */
        CODE,
        /** The verb alone, as a reply to the card. */
        REPLY,
        REPLY_WITH_CODE,
        /** The verb, and whatever code the bot's reply to their last message gave them. */
        AFTER_HINT,
        REPLY_WITH_ANOTHER_CODE,
        /** An approval that goes on, as a reply to the card. */
        QUALIFIED,
        /** The verb and the host's id, which other runs use too. */
        HOSTS_ID,
        VAGUE_REPLY,
        /** The verb alone, with nothing to say what it is about. */
        BARE_VERB,
        FROM_A_BOT,
        /** "stop", beside the card. */
        STOP,
        STOP_AS_REPLY,
        /** "stop" as a reply, without a mention of the bot. */
        STOP_UNADDRESSED;

        boolean stops() {
            return compareTo(STOP) >= 0;
        }

        boolean decides() {
            return compareTo(AFTER_HINT) <= 0;
        }

        boolean isReply() {
            return this != CODE && this != AFTER_HINT && this != HOSTS_ID && this != BARE_VERB && this != STOP;
        }
    }

    /** Codes differ from one playing of a seed to the next, so the card's name stands for its code. */
    @Override
    public String toString() {
        return typed.id() + " '" + Typists.CODE.matcher(typed.text()).replaceAll("<code of " + named + ">") + "' by "
                + typed.sender().ids() + " in " + typed.chatId()
                + typed.thread().map(root -> ", thread " + root).orElse("")
                + typed.repliesTo().map(parent -> ", replying to " + parent).orElse("") + " (" + form + " at " + read
                + ")";
    }
}
