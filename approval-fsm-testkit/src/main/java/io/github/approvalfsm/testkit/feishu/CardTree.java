package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Walks the JSON of a card. */
public final class CardTree {
    /** These hold the app's own data, in which a "tag" or a "content" means nothing. */
    private static final Set<String> OPAQUE = Set.of("behaviors", "value", "chart_spec");

    private CardTree() {}

    static String tag(JsonNode node) {
        return node.path("tag").asText();
    }

    public static boolean isVersion2(JsonNode card) {
        return card.path("schema").asText().equals("2.0");
    }

    /** Every component and text node at or under this one, in reading order. */
    public static List<JsonNode> tagged(JsonNode root) {
        List<JsonNode> found = new ArrayList<>();
        collect(root, found);
        return found;
    }

    public static List<JsonNode> tagged(JsonNode root, String tag) {
        return tagged(root).stream().filter(node -> tag(node).equals(tag)).toList();
    }

    /** The components directly inside a container. */
    public static JsonNode children(JsonNode container) {
        return container.has("columns") ? container.path("columns") : container.path("elements");
    }

    /** A text node's content in every language. */
    public static Stream<String> contents(JsonNode text) {
        return Stream.concat(Stream.of(text.path("content")), PlatformJson.values(text.path("i18n_content")))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText);
    }

    public static boolean isMarkup(JsonNode text) {
        return tag(text).equals("markdown") || tag(text).equals("lark_md");
    }

    private static void collect(JsonNode node, List<JsonNode> found) {
        if (node.has("tag")) {
            found.add(node);
        }
        if (node.isArray()) {
            node.forEach(item -> collect(item, found));
        }
        for (Map.Entry<String, JsonNode> property : node.properties()) {
            if (!OPAQUE.contains(property.getKey())) {
                collect(property.getValue(), found);
            }
        }
    }
}
