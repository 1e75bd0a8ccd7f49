package io.github.approvalfsm.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.feishu.api.Destination;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Payload;
import io.github.approvalfsm.feishu.message.IncomingText;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.MessagePlace;
import java.time.Instant;
import java.util.Optional;

/** A message from Feishu. Its id is {@code om_...} and its chat's is {@code oc_...}. Immutable. */
public final class FeishuMessage extends ChatMessage {
    private final JsonNode event;

    private FeishuMessage(Builder message, JsonNode event) {
        super(message);
        this.event = event;
    }

    /** Gives nothing for an event of another type, or with unusable ids. The bot's id is empty while it is unknown. */
    static Optional<FeishuMessage> in(JsonNode payload, String botOpenId) {
        if (!Json.text(payload, "/header/event_type").equals("im.message.receive_v1")) {
            return Optional.empty();
        }
        JsonNode event = payload.path("event");
        JsonNode body = event.path("message");
        MessagePlace place = Payload.place(body);
        Operator sender =
                Payload.person(event.at("/sender/sender_id"), Json.text(event, "/sender/tenant_key"), payload);
        long millis = body.path("create_time").asLong();
        Builder message;
        try {
            message = builder(
                    Json.text(body, "/message_id"),
                    place.chat(),
                    sender,
                    millis > 0 ? Instant.ofEpochMilli(millis) : Instant.now());
            place.thread().ifPresent(message::inThread);
        } catch (IllegalArgumentException unusableId) {
            return Optional.empty();
        }
        Optional.of(Json.text(body, "/parent_id"))
                .filter(Destination::isMessageId)
                .ifPresent(message::replyingTo);
        Optional.of(Json.text(body, "/root_id"))
                .filter(Destination::isMessageId)
                .ifPresent(message::inChain);
        if (Json.text(body, "/chat_type").equals("p2p")) {
            message.inDirectChat();
        }
        if (!event.at("/sender/sender_type").asText("user").equals("user")) {
            message.fromBot();
        }
        IncomingText.read(body, botOpenId, message);
        return Optional.of(new FeishuMessage(message, event));
    }

    /** Returns the JSON of the event's {@code event} member, for what the other methods leave out. */
    public String json() {
        return event.toString();
    }
}
