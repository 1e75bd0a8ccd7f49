package io.github.approvalfsm.feishu.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.feishu.common.Json;
import java.util.Objects;
import java.util.regex.Pattern;

/** Where a message is sent: a chat, a person, or under a message. The id is safe to put in a URL. */
public record Destination(String id) {
    static final String MESSAGES = "/im/v1/messages";

    private static final Pattern SHAPE = Pattern.compile("o[cunm]_[A-Za-z0-9_-]{1,200}");

    public Destination {
        id = check(id);
    }

    public static String check(String chat) {
        String id = Objects.requireNonNull(chat, "chat is null").strip();
        if (!SHAPE.matcher(id).matches()) {
            throw new IllegalArgumentException("chat must be a Feishu id: oc_... for a chat, ou_... or on_... for a"
                    + " person, or om_... to reply to a message, which is also how to reach a topic");
        }
        return id;
    }

    public static boolean isMessageId(String id) {
        return id.startsWith("om_") && SHAPE.matcher(id).matches();
    }

    String path() {
        return switch (id.substring(0, 2)) {
            case "om" -> MESSAGES + "/" + id + "/reply";
            case "ou" -> MESSAGES + "?receive_id_type=open_id";
            case "on" -> MESSAGES + "?receive_id_type=union_id";
            default -> MESSAGES + "?receive_id_type=chat_id";
        };
    }

    /** Returns the request's body, apart from the message. */
    ObjectNode envelope(String idempotencyKey) {
        ObjectNode body = Json.object().put("uuid", idempotencyKey);
        return isMessageId(id) ? body : body.put("receive_id", id);
    }
}
