package io.github.approvalfsm.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.function.Supplier;

/** Writes the platform's callbacks and events, and does what the platform does with a click's answer. */
final class FeishuEvents {
    private static final String MENTION_KEY = "@_user_1";
    private static final Set<String> TOAST_TYPES = Set.of("info", "success", "error", "warning");

    private final FeishuSettings settings;
    private final FeishuWebhook webhook;

    FeishuEvents(FeishuSettings settings, FeishuWebhook webhook) {
        this.settings = settings;
        this.webhook = webhook;
    }

    FeishuAnswer verifyUrl(String challenge) {
        return webhook.postUnsigned(FeishuJson.object()
                .put("challenge", challenge)
                .put("token", settings.verificationToken())
                .put("type", "url_verification"));
    }

    FeishuAnswer click(FeishuMessage message, String personId, JsonNode action) {
        ObjectNode event =
                FeishuJson.object().put("token", FeishuJson.newId("c-")).put("host", "im_message");
        event.set("operator", ids(personId).put("tenant_key", FeishuSettings.TENANT_KEY));
        event.set("action", action);
        event.putObject("context").put("open_message_id", message.id).put("open_chat_id", message.chat.id());
        long micros = ChronoUnit.MICROS.between(Instant.EPOCH, settings.clock().instant());
        return underLock(message, () -> webhook.postCallback(envelope("card.action.trigger", micros, event)));
    }

    FeishuAnswer legacyClick(FeishuMessage message, String personId, JsonNode action) {
        ObjectNode payload = ids(personId)
                .put("open_message_id", message.id)
                .put("open_chat_id", message.chat.id())
                .put("tenant_key", FeishuSettings.TENANT_KEY)
                .put("token", FeishuJson.newId("c-"));
        payload.remove("union_id");
        payload.set("action", action);
        return underLock(message, () -> webhook.postLegacy(payload));
    }

    FeishuAnswer textMessage(FeishuMessage message, String personId, String text) {
        long millis = message.createdAt.toEpochMilli();
        ObjectNode event = FeishuJson.object();
        event.putObject("sender")
                .put("sender_type", "user")
                .put("tenant_key", FeishuSettings.TENANT_KEY)
                .set("sender_id", ids(personId));
        ObjectNode body = event.putObject("message")
                .put("message_id", message.id)
                .put("create_time", Long.toString(millis))
                .put("chat_id", message.chat.id())
                .put("chat_type", message.chat.id().startsWith(FeishuTenant.DIRECT_CHAT_PREFIX) ? "p2p" : "group")
                .put("message_type", "text")
                .put("content", FeishuJson.object().put("text", text).toString());
        if (text.contains(MENTION_KEY)) {
            body.putArray("mentions")
                    .addObject()
                    .put("key", MENTION_KEY)
                    .put("name", "bot")
                    .set("id", ids("ou_bot"));
        }
        return webhook.postEvent(envelope("im.message.receive_v1", millis, event));
    }

    private ObjectNode ids(String personId) {
        return FeishuPerson.ids(personId, settings.userIdScope());
    }

    private JsonNode envelope(String type, long createTime, JsonNode event) {
        ObjectNode payload = FeishuJson.object().put("schema", "2.0");
        payload.putObject("header")
                .put("event_id", FeishuJson.newId(""))
                .put("token", settings.verificationToken())
                .put("create_time", Long.toString(createTime))
                .put("event_type", type)
                .put("tenant_key", FeishuSettings.TENANT_KEY)
                .put("app_id", settings.appId());
        return payload.set("event", event);
    }

    private FeishuAnswer underLock(FeishuMessage message, Supplier<FeishuAnswer> delivery) {
        message.beginClick();
        try {
            return accept(message, delivery.get());
        } finally {
            message.endClick();
        }
    }

    private FeishuAnswer accept(FeishuMessage message, FeishuAnswer answer) {
        if (answer.errorCode().isPresent()) {
            return answer;
        }
        if (answer.status() != 200) {
            return answer.withError(200671);
        }
        JsonNode body = answer.json();
        if (!body.isObject()
                || (body.has("toast")
                        && !TOAST_TYPES.contains(body.at("/toast/type").asText("info")))) {
            return answer.withError(200672);
        }
        return body.has("card") ? acceptCard(message, answer, body.path("card")) : answer;
    }

    private FeishuAnswer acceptCard(FeishuMessage message, FeishuAnswer answer, JsonNode wrapper) {
        JsonNode card = wrapper.path("data");
        if (!wrapper.path("type").asText().equals("raw") || !card.isObject()) {
            return answer.withError(200672);
        }
        boolean wasVersion2 = FeishuCardTree.isVersion2(message.currentCard());
        if (wasVersion2 != FeishuCardTree.isVersion2(card)) {
            return answer.withError(wasVersion2 ? 200830 : 200673);
        }
        try {
            FeishuCardRules.check(card, settings);
        } catch (FeishuRefusal badCard) {
            return answer.withError(200673);
        }
        message.showAnswer(card);
        return answer;
    }
}
