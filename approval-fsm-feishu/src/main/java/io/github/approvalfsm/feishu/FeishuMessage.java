package io.github.approvalfsm.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.feishu.common.Inputs;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A message that {@link FeishuInbox} passes on to the bot's own code. Immutable. Its text is untrusted. */
public final class FeishuMessage {
    private static final String EVENT_TYPE = "im.message.receive_v1";
    private static final Pattern MENTION = Pattern.compile("@_user_[0-9]++");

    private final JsonNode event;
    private final TextMessage raw;
    private final String botOpenId;

    private FeishuMessage(JsonNode event, TextMessage raw, String botOpenId) {
        this.event = event;
        this.raw = raw;
        this.botOpenId = botOpenId;
    }

    /** Reads a message event. Until {@link #toBot} names the bot, no mention is taken for the bot's. */
    static Optional<FeishuMessage> in(String verifiedEvent) {
        JsonNode payload = Json.read(verifiedEvent);
        JsonNode message = payload.at("/event/message");
        if (!Json.text(payload, "/header/event_type").equals(EVENT_TYPE)) {
            return Optional.empty();
        }
        Map<String, String> mentions = new HashMap<>();
        message.path("mentions").forEach(it -> mentions.put(Json.text(it, "/key"), Json.text(it, "/id/open_id")));
        TextMessage raw = new TextMessage(
                Json.text(message, "/message_id"),
                Json.text(message, "/chat_id"),
                Instant.ofEpochMilli(message.path("create_time").asLong()),
                Inputs.operator(payload.at("/event/sender/sender_id")),
                textOf(Json.read(Json.text(message, "/content"))),
                mentions);
        return Optional.of(new FeishuMessage(payload.path("event"), raw, "unknown"));
    }

    FeishuMessage toBot(String openId) {
        return new FeishuMessage(event, raw, openId);
    }

    /** Returns the message's id, {@code om_...}. A run that is opened on it puts its cards under the message. */
    public String id() {
        return raw.id();
    }

    /** Returns the chat that it was sent in, {@code oc_...}, which a direct chat has too. */
    public String chatId() {
        return raw.chatId();
    }

    /** Returns its author, under every id that the platform gave. */
    public Operator sender() {
        return raw.sender();
    }

    /** Returns when it was sent, which may be hours before it arrives. */
    public Instant sentAt() {
        return raw.sentAt();
    }

    /** Returns false for a message from another bot. */
    public boolean isFromPerson() {
        return event.at("/sender/sender_type").asText("user").equals("user");
    }

    /**
     * Returns whether a person mentioned the bot, or wrote in a direct chat with it. It is false for a message from
     * another bot, so that two bots cannot set each other off.
     */
    public boolean addressesBot() {
        return isFromPerson()
                && (Json.text(event, "/message/chat_type").equals("p2p")
                        || raw.mentions().containsValue(botOpenId));
    }

    /**
     * Returns the text without the mention of the bot. Anyone else who is mentioned reads {@code @name}. Rich text gives
     * its words alone, and a message without any, such as an image, gives an empty string.
     */
    public String text() {
        Map<String, String> names = new HashMap<>();
        event.at("/message/mentions").forEach(it -> names.put(Json.text(it, "/key"), "@" + Json.text(it, "/name")));
        return MENTION.matcher(commandText())
                .replaceAll(key -> botOpenId.equals(raw.mentions().get(key.group()))
                        ? ""
                        : Matcher.quoteReplacement(names.getOrDefault(key.group(), key.group())))
                .strip();
    }

    /** Returns the JSON of the event's {@code event} member, for what the other methods leave out. */
    public String json() {
        return event.toString();
    }

    /** Returns an event from which {@link #in} reads this message again. It lacks the first one's verification token. */
    String asEvent() {
        return "{\"header\":{\"event_type\":\"" + EVENT_TYPE + "\"},\"event\":" + json() + "}";
    }

    TextMessage raw() {
        return raw;
    }

    /** A mention of anyone else stays in it, so that "@bob approve x" is no command. */
    String commandText() {
        return raw.textWithout(botOpenId);
    }

    boolean isText() {
        return Json.text(event, "/message/message_type").equals("text");
    }

    /** Styles and pictures can change what words mean, so only rich text without any may be a command. */
    boolean mayBeCommand() {
        JsonNode content = Json.read(Json.text(event, "/message/content"));
        boolean isPlainRichText = Json.text(event, "/message/message_type").equals("post")
                && List.of("text", "at").containsAll(content.findValuesAsText("tag"))
                && content.findValues("style").stream().allMatch(JsonNode::isEmpty);
        return isFromPerson() && (isText() || isPlainRichText);
    }

    private static String textOf(JsonNode content) {
        if (content.has("text")) {
            return Json.text(content, "/text");
        }
        List<String> lines = new ArrayList<>(List.of(Json.text(content, "/title")));
        for (JsonNode paragraph : content.path("content")) {
            StringBuilder line = new StringBuilder();
            paragraph.forEach(node ->
                    line.append(Json.text(node, Json.text(node, "/tag").equals("at") ? "/user_id" : "/text")));
            lines.add(line.toString());
        }
        return String.join("\n", lines).strip();
    }

    @Override
    public String toString() {
        return "FeishuMessage[" + sentAt() + "]";
    }
}
