package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.platform.ApiRequest;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Send, reply, patch, recall and upload. Each gives the body of a success, or throws a {@link ApiException}. */
public final class MessageEndpoints {
    private static final int MAX_CARD_REQUEST_BYTES = 30 * 1024;
    private static final int MAX_TEXT_REQUEST_BYTES = 150 * 1024;
    private static final int MAX_UUID_LENGTH = 50;
    private static final Duration UUID_LIFETIME = Duration.ofHours(1);

    private final Map<String, ChatMessage> sentByUuid = new HashMap<>();
    private final TenantSettings settings;
    private final Tenant tenant;
    private final RateLimits rates;
    private final Uploads uploads;

    public MessageEndpoints(TenantSettings settings, Tenant tenant) {
        this.settings = settings;
        this.tenant = tenant;
        rates = new RateLimits(settings);
        uploads = new Uploads(settings);
    }

    JsonNode send(String receiveIdType, JsonNode request, int bytes) {
        rates.admit(FeishuCall.SEND);
        return create(recipient(receiveIdType, string(request, "receive_id")), null, request, bytes);
    }

    public JsonNode reply(String messageId, JsonNode request, int bytes) {
        rates.admit(FeishuCall.REPLY);
        ChatMessage parent = tenant.message(messageId);
        parent.requireNotRecalled();
        return create(parent.chat, parent, request, bytes);
    }

    JsonNode patch(String messageId, JsonNode request, int bytes) {
        rates.admit(FeishuCall.PATCH);
        ChatMessage message = tenant.message(messageId);
        rates.admitWriteTo(message.id);
        message.patch(card(request, bytes));
        return success(PlatformJson.object());
    }

    JsonNode recall(String messageId) {
        rates.admit(FeishuCall.RECALL);
        ChatMessage message = tenant.message(messageId);
        message.requireNotRecalled();
        message.recall();
        return success(PlatformJson.object());
    }

    JsonNode upload(ApiRequest request) {
        rates.admit(FeishuCall.UPLOAD);
        return success(PlatformJson.object().put("file_key", uploads.add(request)));
    }

    private ChatScreen recipient(String type, String id) {
        boolean fitsType = switch (type) {
            case "chat_id" -> id.startsWith("oc_");
            case "open_id" -> id.startsWith("ou_");
            case "union_id" -> id.startsWith("on_");
            case "email" -> id.contains("@") && !id.matches("o[cm]_.*");
            case "user_id" -> !id.matches("o[cunm]_.*|.*@.*");
            default -> throw ApiException.badParameter("invalid receive_id_type");
        };
        if (!fitsType || !(type.equals("chat_id") || settings.knows(id))) {
            throw new ApiException(230034, "The receive_id is invalid.");
        }
        return tenant.chat(id);
    }

    private JsonNode create(ChatScreen chat, @Nullable ChatMessage parent, JsonNode request, int bytes) {
        String type = string(request, "msg_type");
        Consumer<ChatMessage> show = checked(type, request, bytes);
        // A JSON null reads as "null" here, and the platform is reported to take it for a key too.
        String uuid = request.path("uuid").asText();
        if (uuid.length() > MAX_UUID_LENGTH) {
            throw ApiException.badParameter("uuid is longer than " + MAX_UUID_LENGTH);
        }
        rates.admitWriteTo(chat.id());
        synchronized (sentByUuid) {
            ChatMessage first = sentByUuid.get(uuid);
            if (first != null && settings.clock().instant().isBefore(first.createdAt.plus(UUID_LIFETIME))) {
                return success(describe(first, type));
            }
            boolean inThread = parent != null && request.path("reply_in_thread").booleanValue();
            ChatMessage message = tenant.newMessage(chat, parent, inThread);
            if (!uuid.isEmpty()) {
                sentByUuid.put(uuid, message);
            }
            show.accept(message);
            return success(describe(message, type));
        }
    }

    private JsonNode card(JsonNode request, int bytes) {
        JsonNode card = content(request, bytes, MAX_CARD_REQUEST_BYTES);
        CardRules.check(card, settings);
        return card;
    }

    /** Refuses bad content, and gives what puts good content on the screen. */
    private Consumer<ChatMessage> checked(String type, JsonNode request, int bytes) {
        return switch (type) {
            case "interactive" -> {
                JsonNode card = card(request, bytes);
                yield message -> {
                    message.chat.notifyPeople(BotText.mentionsInCard(card));
                    message.show(card);
                };
            }
            case "text" -> shown(BotText.ofText(string(content(request, bytes, MAX_TEXT_REQUEST_BYTES), "text")));
            case "post" -> shown(BotText.ofRichText(content(request, bytes, MAX_CARD_REQUEST_BYTES), settings));
            case "file" -> {
                Uploads.File file = uploads.get(string(content(request, bytes, MAX_TEXT_REQUEST_BYTES), "file_key"));
                yield message -> message.chat.showFile(message, file.name(), file.content());
            }
            default -> throw ApiException.badParameter("FakeFeishu takes msg_type interactive, text, post or file");
        };
    }

    private Consumer<ChatMessage> shown(BotText text) {
        DataAudit.check(List.of(text.text()), settings);
        return message -> {
            message.chat.notifyPeople(text.mentions());
            message.chat.showText(message, text.text(), text.mentions());
        };
    }

    private static JsonNode content(JsonNode request, int bytes, int maxBytes) {
        if (bytes > maxBytes) {
            throw new ApiException(230025, "The length of the message content reaches its limit.");
        }
        return PlatformJson.parse(string(request, "content"));
    }

    private static String string(JsonNode object, String field) {
        if (!object.path(field).isTextual()) {
            throw ApiException.badParameter(field + " must be a string");
        }
        return object.path(field).asText();
    }

    private static ObjectNode describe(ChatMessage message, String type) {
        return message.describe(PlatformJson.object()).put("msg_type", type);
    }

    private static JsonNode success(ObjectNode data) {
        return PlatformJson.object().put("code", 0).put("msg", "success").set("data", data);
    }
}
