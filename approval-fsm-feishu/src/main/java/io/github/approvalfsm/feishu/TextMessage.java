package io.github.approvalfsm.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.feishu.common.Inputs;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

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
     * @return empty for any other event, and for a message that is not plain text
     */
    public static Optional<TextMessage> in(String verifiedEvent) {
        JsonNode payload = Json.read(Objects.requireNonNull(verifiedEvent, "verifiedEvent is null"));
        JsonNode message = payload.at("/event/message");
        if (!Json.text(payload, "/header/event_type").equals("im.message.receive_v1")
                || !Json.text(message, "/message_type").equals("text")) {
            return Optional.empty();
        }
        Map<String, String> mentions = new HashMap<>();
        message.path("mentions").forEach(it -> mentions.put(Json.text(it, "/key"), Json.text(it, "/id/open_id")));
        return Optional.of(new TextMessage(
                Json.text(message, "/message_id"),
                Json.text(message, "/chat_id"),
                Instant.ofEpochMilli(message.path("create_time").asLong()),
                Inputs.operator(payload.at("/event/sender/sender_id")),
                Json.text(Json.read(Json.text(message, "/content")), "/text"),
                mentions));
    }

    @Override
    public String toString() {
        return "TextMessage[" + sentAt + "]";
    }
}
