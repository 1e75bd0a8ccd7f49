package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** Reads and builds Slack's JSON. */
final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    static ArrayNode array(List<? extends JsonNode> items) {
        return MAPPER.createArrayNode().addAll(items);
    }

    /** Gives a missing node for anything that is not JSON, since the parser's error would quote its input. */
    static JsonNode read(String json) {
        try {
            return MAPPER.readTree(json);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    /** Returns the string at a JSON pointer, or else an empty one. */
    static String text(JsonNode node, String pointer) {
        return Objects.requireNonNullElse(node.at(pointer).textValue(), "");
    }
}
