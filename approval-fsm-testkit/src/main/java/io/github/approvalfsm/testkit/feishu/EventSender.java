package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.function.Supplier;

/** Writes the platform's callbacks and events, and does what the platform does with a click's answer. */
public final class EventSender {
    private static final String MENTION_KEY = "@_user_1";
    private static final Set<String> TOAST_TYPES = Set.of("info", "success", "error", "warning");

    private final TenantSettings settings;
    private final Webhook webhook;

    public EventSender(TenantSettings settings, Webhook webhook) {
        this.settings = settings;
        this.webhook = webhook;
    }

    public CallbackAnswer verifyUrl(String challenge) {
        return webhook.postUnsigned(PlatformJson.object()
                .put("challenge", challenge)
                .put("token", settings.verificationToken())
                .put("type", "url_verification"));
    }

    public CallbackAnswer click(ChatMessage message, String personId, JsonNode action) {
        ObjectNode event =
                PlatformJson.object().put("token", PlatformJson.newId("c-")).put("host", "im_message");
        event.set("operator", ids(personId).put("tenant_key", settings.tenantOf(personId)));
        event.set("action", action);
        event.putObject("context").put("open_message_id", message.id).put("open_chat_id", message.chat.id());
        long micros = ChronoUnit.MICROS.between(Instant.EPOCH, settings.clock().instant());
        return underLock(message, () -> webhook.postCallback(envelope("card.action.trigger", micros, event)));
    }

    public CallbackAnswer legacyClick(ChatMessage message, String personId, JsonNode action) {
        ObjectNode payload = ids(personId)
                .put("open_message_id", message.id)
                .put("open_chat_id", message.chat.id())
                .put("tenant_key", TenantSettings.TENANT_KEY)
                .put("token", PlatformJson.newId("c-"));
        payload.remove("union_id");
        payload.set("action", action);
        return underLock(message, () -> webhook.postLegacy(payload));
    }

    /** The sender's type is {@code user} for a person. */
    public CallbackAnswer textMessage(ChatMessage message, String senderType, String personId, String text) {
        long millis = message.createdAt.toEpochMilli();
        ObjectNode event = PlatformJson.object();
        event.putObject("sender")
                .put("sender_type", senderType)
                .put("tenant_key", settings.tenantOf(personId))
                .set("sender_id", ids(personId));
        ObjectNode body = message.describe(event.putObject("message"))
                .put("chat_type", message.chat.id().startsWith(Tenant.DIRECT_CHAT_PREFIX) ? "p2p" : "group")
                .put("message_type", "text")
                .put("content", PlatformJson.object().put("text", text).toString());
        if (text.contains(MENTION_KEY)) {
            body.putArray("mentions")
                    .addObject()
                    .put("key", MENTION_KEY)
                    .put("name", "bot")
                    .set("id", ids(PersonIds.BOT));
        }
        return webhook.postEvent(envelope("im.message.receive_v1", millis, event));
    }

    private ObjectNode ids(String personId) {
        return PersonIds.ids(personId, settings.userIdScope());
    }

    private JsonNode envelope(String type, long createTime, JsonNode event) {
        ObjectNode payload = PlatformJson.object().put("schema", "2.0");
        payload.putObject("header")
                .put("event_id", PlatformJson.newId(""))
                .put("token", settings.verificationToken())
                .put("create_time", Long.toString(createTime))
                .put("event_type", type)
                .put("tenant_key", TenantSettings.TENANT_KEY)
                .put("app_id", settings.appId());
        return payload.set("event", event);
    }

    private CallbackAnswer underLock(ChatMessage message, Supplier<CallbackAnswer> delivery) {
        message.beginClick();
        try {
            return accept(message, delivery.get());
        } finally {
            message.endClick();
        }
    }

    private CallbackAnswer accept(ChatMessage message, CallbackAnswer answer) {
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

    private CallbackAnswer acceptCard(ChatMessage message, CallbackAnswer answer, JsonNode wrapper) {
        JsonNode card = wrapper.path("data");
        if (!wrapper.path("type").asText().equals("raw") || !card.isObject()) {
            return answer.withError(200672);
        }
        boolean wasVersion2 = CardTree.isVersion2(message.currentCard());
        if (wasVersion2 != CardTree.isVersion2(card)) {
            return answer.withError(wasVersion2 ? 200830 : 200673);
        }
        try {
            CardRules.check(card, settings);
        } catch (ApiException badCard) {
            return answer.withError(200673);
        }
        message.showAnswer(card);
        return answer;
    }
}
