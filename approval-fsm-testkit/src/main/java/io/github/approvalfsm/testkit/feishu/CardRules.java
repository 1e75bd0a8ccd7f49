package io.github.approvalfsm.testkit.feishu;

import static io.github.approvalfsm.testkit.feishu.CardTree.tag;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses the cards that the platform is documented to refuse. The structure of a 1.0 card goes unchecked. */
final class CardRules {
    private static final int MAX_ELEMENTS = 200;
    private static final int MAX_NESTING = 5;
    private static final Set<String> CONTAINERS =
            Set.of("column_set", "collapsible_panel", "form", "interactive_container");

    private CardRules() {}

    static void check(JsonNode card, TenantSettings settings) {
        if (!card.isObject()) {
            throw ApiException.badCard("the card is not a JSON object");
        }
        List<JsonNode> nodes = CardTree.tagged(card);
        if (CardTree.isVersion2(card)) {
            CardSchema.check(card);
            if (nodes.size() > MAX_ELEMENTS) {
                throw ApiException.card(11310, "element exceeds the limit");
            }
            checkNesting(card.path("body"), 0);
            checkUnique(nodes, "element_id");
            checkUnique(nodes, "name");
            CardTree.tagged(card, "form").forEach(CardRules::checkForm);
        } else if (card.has("body")) {
            throw ApiException.badCard("a card with a body needs schema 2.0");
        }
        if (nodes.stream().flatMap(CardRules::peopleWhoMustExist).anyMatch(id -> !settings.knows(id))) {
            throw ApiException.card(100290, "there is an invalid user resource (at/person) in your card");
        }
        Stream<JsonNode> texts = Stream.concat(nodes.stream(), Stream.of(card.at("/config/summary")));
        DataAudit.check(texts.flatMap(CardTree::contents).toList(), settings);
    }

    static void checkReplacement(JsonNode old, JsonNode next) {
        if (CardTree.isVersion2(old) != CardTree.isVersion2(next)) {
            throw ApiException.card(CardTree.isVersion2(old) ? 200830 : 200800, "a card cannot change its schema");
        }
        if (!Stream.of(old, next)
                .allMatch(card -> card.at("/config/update_multi").booleanValue())) {
            throw ApiException.badCard("config.update_multi must be true in the old card and in the new");
        }
    }

    private static void checkNesting(JsonNode container, int depth) {
        if (depth > MAX_NESTING) {
            throw ApiException.badCard("containers nest more than " + MAX_NESTING + " deep");
        }
        for (JsonNode child : CardTree.children(container)) {
            String tag = tag(child);
            if (depth > 0 && (tag.equals("form") || tag.equals("table"))) {
                throw ApiException.badCard("a " + tag + " must be directly under body");
            }
            checkNesting(child, CONTAINERS.contains(tag) ? depth + 1 : depth);
        }
    }

    private static void checkUnique(List<JsonNode> nodes, String property) {
        Set<String> seen = new HashSet<>();
        for (JsonNode node : nodes) {
            if (node.has(property) && !seen.add(node.path(property).asText())) {
                throw ApiException.badCard("duplicate " + property + " " + node.path(property));
            }
        }
    }

    private static void checkForm(JsonNode form) {
        for (JsonNode node : CardTree.tagged(form)) {
            String tag = tag(node);
            boolean interactive = tag.equals("button") || tag.equals("input") || CardSchema.PICKERS.contains(tag);
            if (interactive && node.path("name").asText().isEmpty()) {
                throw ApiException.card(200530, "the " + tag + " in a form needs a name");
            }
        }
        if (CardTree.tagged(form, "button").stream().noneMatch(CardButton::submits)) {
            throw ApiException.badCard("a form needs a submit button");
        }
    }

    private static Stream<String> peopleWhoMustExist(JsonNode node) {
        if (CardTree.isMarkup(node)) {
            return CardTree.contents(node).flatMap(CardReader::peopleInMarkup);
        }
        return node.path("drop_invalid_user_id").booleanValue() ? Stream.empty() : CardReader.people(node);
    }
}
