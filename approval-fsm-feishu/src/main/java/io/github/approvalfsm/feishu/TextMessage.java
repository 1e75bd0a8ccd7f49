package io.github.approvalfsm.feishu;

import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text message that the bot received, for {@link TypedDecisions}.
 *
 * @param id the message's id, which a second delivery of it repeats
 * @param chatId the chat that it was sent in, by which the host finds the run
 * @param sentAt when it was sent, which may be hours before it arrives
 * @param sender its author
 * @param text its text, in which a mention is a key such as {@code @_user_1}
 * @param mentions the open id that each such key stands for
 */
public record TextMessage(
        String id, String chatId, Instant sentAt, Operator sender, String text, Map<String, String> mentions) {
    private static final Pattern LEADING_MENTION = Pattern.compile("(?U)\\A\\s*+(@_user_[0-9]++)\\s*+[,，:：、]?");
    private static final Pattern TRAILING_MENTION = Pattern.compile("(?U)(@_user_[0-9]++)\\s*+\\z");

    /** Refuses null, and copies the map. */
    public TextMessage {
        Objects.requireNonNull(id, "id is null");
        Objects.requireNonNull(chatId, "chatId is null");
        Objects.requireNonNull(sentAt, "sentAt is null");
        Objects.requireNonNull(sender, "sender is null");
        Objects.requireNonNull(text, "text is null");
        mentions = Map.copyOf(Objects.requireNonNull(mentions, "mentions is null"));
    }

    /**
     * Reads an {@code im.message.receive_v1} event. It does not check the event's origin.
     *
     * @param verifiedEvent JSON from {@link FeishuCallbacks.Response#unhandled()} or from the long connection
     * @return empty for any other event, for a message that is not plain text, and for one from another bot
     */
    public static Optional<TextMessage> in(String verifiedEvent) {
        return FeishuMessage.in(Objects.requireNonNull(verifiedEvent, "verifiedEvent is null"))
                .filter(message -> message.isText() && message.isFromPerson())
                .map(FeishuMessage::raw);
    }

    /** Returns the text without a mention of the bot at its start or its end. */
    String textWithout(String botOpenId) {
        String rest = text;
        for (Pattern end : List.of(LEADING_MENTION, TRAILING_MENTION)) {
            Matcher mention = end.matcher(rest);
            if (mention.find() && botOpenId.equals(mentions.get(mention.group(1)))) {
                rest = mention.replaceFirst("");
            }
        }
        return rest;
    }

    @Override
    public String toString() {
        return "TextMessage[" + sentAt + "]";
    }
}
