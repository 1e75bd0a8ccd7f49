package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Operator;
import java.util.Optional;
import java.util.Set;

/**
 * A message from Slack. Its id is its channel and its {@code ts}, such as {@code C0123:1700000000.000100}, to which a
 * reply in a thread adds a colon and its {@code thread_ts}. Immutable.
 */
public final class SlackMessage extends ChatMessage {
    /** Every other subtype is an edit, a deletion or a notice. */
    private static final Set<String> WRITTEN_SUBTYPES =
            Set.of("", "thread_broadcast", "file_share", "bot_message", "me_message");

    private final JsonNode event;

    private SlackMessage(Builder message, JsonNode event) {
        super(message);
        this.event = event;
    }

    /** Returns whether the payload brings a new message. A mention comes twice, once under each type. */
    static boolean isIn(JsonNode payload) {
        return Set.of("message", "app_mention").contains(Json.text(payload, "/event/type"))
                && WRITTEN_SUBTYPES.contains(Json.text(payload, "/event/subtype"))
                && !payload.path("event").has("edited");
    }

    /** Gives nothing for a message with unusable ids. */
    static Optional<SlackMessage> in(JsonNode payload, String botUserId, Operator sender) {
        JsonNode event = payload.path("event");
        String threadTs = Json.text(event, "/thread_ts");
        return Address.message(Json.text(event, "/channel"), Json.text(event, "/ts"))
                .filter(address -> !sender.id().isEmpty())
                .map(address -> {
                    Builder message =
                            builder(address.inThread(threadTs).id(), address.channel(), sender, address.sentAt());
                    address.placeIn(threadTs).thread().ifPresent(message::inThread);
                    if (Json.text(event, "/channel_type").equals("im")) {
                        message.inDirectChat();
                    } else if (Json.text(event, "/type").equals("app_mention")) {
                        message.addressingBot();
                    }
                    if (event.hasNonNull("bot_id")
                            || Json.text(event, "/subtype").equals("bot_message")) {
                        message.fromBot();
                    }
                    IncomingContent.read(event, botUserId, message);
                    return new SlackMessage(message, event);
                });
    }

    /** Returns the JSON of the payload's {@code event} member, for what the other methods leave out. */
    public String json() {
        return event.toString();
    }
}
