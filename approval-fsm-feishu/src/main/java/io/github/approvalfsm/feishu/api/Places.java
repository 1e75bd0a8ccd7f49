package io.github.approvalfsm.feishu.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.RecentMap;
import java.time.Instant;
import java.util.Optional;

/** Remembers where the latest cards and incoming messages are, since a message's id does not tell. */
public final class Places {
    private final RecentMap<String, MessagePlace> byMessage = new RecentMap<>();

    /** Reads a message as Feishu describes it, which is the same in an event and in the response to a send. */
    public static MessagePlace read(JsonNode message) {
        String root = Json.text(message, "/root_id");
        long millis = message.path("create_time").asLong();
        return new MessagePlace(
                Json.text(message, "/chat_id"),
                // An ordinary reply has a root too, so only a thread's id shows that there is a thread.
                Json.text(message, "/thread_id").isEmpty()
                        ? Optional.empty()
                        : Optional.of(root.isEmpty() ? Json.text(message, "/message_id") : root),
                millis > 0 ? Optional.of(Instant.ofEpochMilli(millis)) : Optional.empty());
    }

    public void remember(String messageId, MessagePlace place) {
        if (!place.chat().isBlank()) {
            byMessage.put(messageId, place);
        }
    }

    public Optional<MessagePlace> of(String messageId) {
        return byMessage.get(messageId);
    }
}
