package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.binding.Digests;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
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

    /** Returns what a copy shares with it, whatever its id. A message without words has only its id to go by. */
    String fingerprint() {
        String source = List.of(message.chatId(), message.sender().ids(), message.sentAt(), parent())
                .toString();
        String content = message.text().isEmpty() ? message.id() : message.text();
        return HexFormat.of().formatHex(Digests.of("SHA-256", source, content.getBytes(StandardCharsets.UTF_8)));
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
