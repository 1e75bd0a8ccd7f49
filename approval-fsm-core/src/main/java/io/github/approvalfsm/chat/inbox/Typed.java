package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.ChatMessage;
import java.util.Optional;

/**
 * A message with its words parsed, which is done once and with no lock held.
 *
 * @param command present if a person's message starts with a deciding verb
 * @param isVague whether a person's message is only a word such as "yes"
 * @param isStop whether a person's message only says "stop"
 */
record Typed(ChatMessage message, Optional<Command> command, boolean isVague, boolean isStop) {
    static Typed of(ChatMessage message) {
        return message.isFromPerson()
                ? new Typed(
                        message,
                        Command.in(message.text()),
                        Command.isVague(message.text()),
                        Command.isStop(message.text()))
                : new Typed(message, Optional.empty(), false, false);
    }

    /** Returns false if the words alone show that the message is for the bot's code. */
    boolean mayBeDecision() {
        return command.isPresent() || isVague || isStop;
    }

    /** Returns the message that it replies to. In a thread, platforms name only the first. */
    Optional<String> parent() {
        return message.thread().or(message::repliesTo);
    }

    /** Returns the reason, or an empty string, if the words would decide a card that they reply to. */
    Optional<String> asReplyToCard() {
        // The last word of "reject it" is no reason.
        return command.flatMap(Command::asReplyToCard).map(reason -> isVague ? "" : reason);
    }
}
