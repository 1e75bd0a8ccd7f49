package io.github.approvalfsm.examples.feishubot;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.feishu.TypedDecisions;
import io.github.approvalfsm.model.Operator;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/**
 * Takes typed decisions from the message events of the run's chat. It assumes that the app may read only the group
 * messages that mention it. A real bot would post the reply; this one prints it.
 */
record Messages(ApprovalRun run, String chat, Consumer<String> output) implements Consumer<String> {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public void accept(String callback) {
        JsonNode event = read(callback).path("event");
        JsonNode message = event.path("message");
        if (!message.path("chat_id").asText().equals(chat)
                || !message.path("message_type").asText().equals("text")) {
            return;
        }
        JsonNode ids = event.at("/sender/sender_id");
        Operator sender = Operator.of(
                ids.path("open_id").asText(""),
                ids.path("union_id").asText(""),
                ids.path("user_id").asText(""));
        String text = read(message.path("content").asText()).path("text").asText();
        TypedDecisions.standard().decide(run, sender, text).ifPresent(reply -> output.accept(reply.text()));
    }

    private static JsonNode read(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
