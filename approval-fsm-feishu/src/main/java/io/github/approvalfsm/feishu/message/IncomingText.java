package io.github.approvalfsm.feishu.message;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Payload;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the content of a text message or of a post, which is Feishu's rich text. */
public final class IncomingText {
    private static final Pattern KEY = Pattern.compile("(?<id>@_user_[0-9]++|@_all)");
    private static final Pattern KEY_OR_TAG =
            Pattern.compile("(?:<at user_id=\"|(?=@_user_[0-9]|@_all))(?<id>@?\\w++)(?:\">[^<]*+</at>)?");

    private record Mentioned(Operator person, String name) {}

    /** By key and by each id, since a post may name a person by any of them. */
    private final Map<String, Mentioned> mentioned = new HashMap<>();

    private final String botOpenId;
    private final ChatMessage.Builder out;

    private IncomingText(JsonNode mentions, String botOpenId, ChatMessage.Builder out) {
        this.botOpenId = botOpenId;
        this.out = out;
        for (JsonNode mention : mentions) {
            Mentioned who = new Mentioned(Payload.person(mention.path("id")), Json.text(mention, "/name"));
            mentioned.put(Json.text(mention, "/key"), who);
            who.person().ids().forEach(id -> mentioned.put(id, who));
        }
    }

    /** Adds the words of an event's {@code message} to {@code out}. Any other kind of message has none. */
    public static void read(JsonNode message, String botOpenId, ChatMessage.Builder out) {
        IncomingText reader = new IncomingText(message.path("mentions"), botOpenId, out);
        JsonNode content = Json.read(Json.text(message, "/content"));
        switch (Json.text(message, "/message_type")) {
            case "text" -> reader.words(Json.text(content, "/text"), KEY);
            case "post" -> reader.post(content);
            default -> {}
        }
    }

    private void post(JsonNode content) {
        // A post may be wrapped in a language, and its second form repeats the first where it has both.
        JsonNode post = content.findParent("content");
        if (post == null || post.path("content").isEmpty()) {
            post = content.findParent("content_v2");
        }
        post = post == null ? content : post;
        out.text(Json.text(post, "/title"));
        for (JsonNode paragraph : post.path(post.path("content").isEmpty() ? "content_v2" : "content")) {
            out.text("\n");
            for (JsonNode node : paragraph) {
                if (node.path("style").toString().contains("\"lineThrough\"")) {
                    out.struck(() -> node(node));
                } else {
                    node(node);
                }
            }
        }
        post.path("files").forEach(file -> out.text("\n").placeholder("file"));
    }

    private void node(JsonNode node) {
        String text = Json.text(node, "/text");
        switch (Json.text(node, "/tag")) {
            case "a" -> out.link(text, Json.text(node, "/href"));
            case "at" -> mention(Json.text(node, "/user_id"), Json.text(node, "/user_name"));
            case "img" -> out.placeholder("image");
            case "media" -> out.placeholder("video");
            case "emotion" -> out.placeholder(Json.text(node, "/emoji_type"));
            case "code_block" -> out.code(text);
            case "hr" -> out.text("---");
            case "md" -> words(text, KEY_OR_TAG);
            default -> out.text(text);
        }
    }

    private void words(String text, Pattern mentions) {
        Matcher mention = mentions.matcher(text);
        int end = 0;
        while (mention.find()) {
            out.text(text.substring(end, mention.start()));
            mention(mention.group("id"), "");
            end = mention.end();
        }
        out.text(text.substring(end));
    }

    private void mention(String keyOrId, String name) {
        boolean isOpenId = keyOrId.startsWith("ou_") && keyOrId.length() <= Limits.ID_LENGTH;
        Mentioned who = mentioned.getOrDefault(
                keyOrId,
                new Mentioned(Operator.of(isOpenId ? keyOrId : ""), name.isEmpty() ? keyOrId.replace("@", "") : name));
        if (who.person().ids().contains(botOpenId)) {
            out.mentionOfBot(who.name());
        } else {
            out.mention(who.person(), who.name());
        }
    }
}
