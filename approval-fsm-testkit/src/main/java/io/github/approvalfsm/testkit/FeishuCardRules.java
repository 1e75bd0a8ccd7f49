package io.github.approvalfsm.testkit;

import static io.github.approvalfsm.testkit.FeishuCardTree.tag;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses the cards that the platform is documented to refuse. The structure of a 1.0 card goes unchecked. */
final class FeishuCardRules {
    private static final int MAX_ELEMENTS = 200;
    private static final int MAX_NESTING = 5;
    private static final Set<String> CONTAINERS =
            Set.of("column_set", "collapsible_panel", "form", "interactive_container");

    private FeishuCardRules() {}

    static void check(JsonNode card, FeishuSettings settings) {
        if (!card.isObject()) {
            throw FeishuRefusal.badCard("the card is not a JSON object");
        }
        List<JsonNode> nodes = FeishuCardTree.tagged(card);
        if (FeishuCardTree.isVersion2(card)) {
            FeishuCardSchema.check(card);
            if (nodes.size() > MAX_ELEMENTS) {
                throw FeishuRefusal.card(11310, "element exceeds the limit");
            }
            checkNesting(card.path("body"), 0);
            checkUnique(nodes, "element_id");
            checkUnique(nodes, "name");
            FeishuCardTree.tagged(card, "form").forEach(FeishuCardRules::checkForm);
        } else if (card.has("body")) {
            throw FeishuRefusal.badCard("a card with a body needs schema 2.0");
        }
        if (nodes.stream().flatMap(FeishuCardRules::peopleWhoMustExist).anyMatch(id -> !settings.knows(id))) {
            throw FeishuRefusal.card(100290, "there is an invalid user resource (at/person) in your card");
        }
        Stream<JsonNode> texts = Stream.concat(nodes.stream(), Stream.of(card.at("/config/summary")));
        FeishuAudit.check(texts.flatMap(FeishuCardTree::contents).toList(), settings);
    }

    static void checkReplacement(JsonNode old, JsonNode next) {
        if (FeishuCardTree.isVersion2(old) != FeishuCardTree.isVersion2(next)) {
            throw FeishuRefusal.card(
                    FeishuCardTree.isVersion2(old) ? 200830 : 200800, "a card cannot change its schema");
        }
        if (!Stream.of(old, next)
                .allMatch(card -> card.at("/config/update_multi").booleanValue())) {
            throw FeishuRefusal.badCard("config.update_multi must be true in the old card and in the new");
        }
    }

    private static void checkNesting(JsonNode container, int depth) {
        if (depth > MAX_NESTING) {
            throw FeishuRefusal.badCard("containers nest more than " + MAX_NESTING + " deep");
        }
        for (JsonNode child : FeishuCardTree.children(container)) {
            String tag = tag(child);
            if (depth > 0 && (tag.equals("form") || tag.equals("table"))) {
                throw FeishuRefusal.badCard("a " + tag + " must be directly under body");
            }
            checkNesting(child, CONTAINERS.contains(tag) ? depth + 1 : depth);
        }
    }

    private static void checkUnique(List<JsonNode> nodes, String property) {
        Set<String> seen = new HashSet<>();
        for (JsonNode node : nodes) {
            if (node.has(property) && !seen.add(node.path(property).asText())) {
                throw FeishuRefusal.badCard("duplicate " + property + " " + node.path(property));
            }
        }
    }

    private static void checkForm(JsonNode form) {
        for (JsonNode node : FeishuCardTree.tagged(form)) {
            String tag = tag(node);
            boolean interactive = tag.equals("button") || tag.equals("input") || FeishuCardSchema.PICKERS.contains(tag);
            if (interactive && node.path("name").asText().isEmpty()) {
                throw FeishuRefusal.card(200530, "the " + tag + " in a form needs a name");
            }
        }
        if (FeishuCardTree.tagged(form, "button").stream().noneMatch(FeishuButton::submits)) {
            throw FeishuRefusal.badCard("a form needs a submit button");
        }
    }

    private static Stream<String> peopleWhoMustExist(JsonNode node) {
        if (FeishuCardTree.isMarkup(node)) {
            return FeishuCardTree.contents(node).flatMap(FeishuCardText::peopleInMarkup);
        }
        return node.path("drop_invalid_user_id").booleanValue() ? Stream.empty() : FeishuCardText.people(node);
    }
}
