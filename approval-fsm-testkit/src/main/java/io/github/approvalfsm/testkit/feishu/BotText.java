package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words of a text or rich-text message, and whom it notifies. */
record BotText(String text, List<String> mentions) {
    private static final List<String> TAGS = List.of("text", "a", "at", "md", "code_block", "hr");
    private static final List<String> STYLES = List.of("bold", "italic", "underline", "lineThrough");
    private static final Pattern AT_IN_TEXT = Pattern.compile("<at\\s+user_id=['\"]?([^'\"\\s<>]+)");
    private static final Pattern AT_IN_CARD = Pattern.compile("<at\\s+ids?=['\"]?([^'\"\\s<>]+)");

    static BotText ofText(String text) {
        return new BotText(text, ids(AT_IN_TEXT, text).distinct().toList());
    }

    static BotText ofRichText(JsonNode post, TenantSettings settings) {
        JsonNode paragraphs = post.path(post.has("en_us") ? "en_us" : "zh_cn").path("content");
        if (!paragraphs.isArray() || !PlatformJson.values(paragraphs).allMatch(JsonNode::isArray)) {
            throw ApiException.badParameter("a post needs zh_cn or en_us, whose content is a list of lists");
        }
        List<String> lines = new ArrayList<>();
        List<String> mentions = new ArrayList<>();
        for (JsonNode paragraph : paragraphs) {
            StringBuilder line = new StringBuilder();
            for (JsonNode node : paragraph) {
                check(node, paragraph.size());
                line.append(read(node, mentions));
            }
            lines.add(line.toString());
        }
        if (!mentions.stream().allMatch(id -> id.equals("all") || settings.knows(id))) {
            throw ApiException.badParameter("the user_id of a mention is not valid");
        }
        return new BotText(
                String.join("\n", lines), mentions.stream().distinct().toList());
    }

    /** A list of people, unlike a mention in markup, notifies nobody. */
    static List<String> mentionsInCard(JsonNode card) {
        return CardTree.tagged(card).stream()
                .filter(CardTree::isMarkup)
                .flatMap(CardTree::contents)
                .flatMap(markup -> ids(AT_IN_CARD, markup))
                .distinct()
                .toList();
    }

    private static void check(JsonNode node, int nodesInParagraph) {
        String tag = CardTree.tag(node);
        if (!TAGS.contains(tag)) {
            throw ApiException.badParameter("FakeFeishu takes the nodes " + TAGS + " in a post");
        }
        if (!tag.equals("at") && !tag.equals("hr") && !node.path("text").isTextual()) {
            throw ApiException.badParameter("a node with the tag " + tag + " needs a text");
        }
        if (nodesInParagraph > 1 && (tag.equals("code_block") || tag.equals("hr"))) {
            throw ApiException.badParameter("a node with the tag " + tag + " takes a paragraph to itself");
        }
        if (!PlatformJson.values(node.path("style")).map(JsonNode::asText).allMatch(STYLES::contains)) {
            throw ApiException.badParameter("a style must be one of " + STYLES);
        }
    }

    private static String read(JsonNode node, List<String> mentions) {
        String text = node.path("text").asText();
        if (CardTree.tag(node).equals("at")) {
            mentions.add(node.path("user_id").asText());
            return "@" + node.path("user_id").asText();
        }
        if (CardTree.tag(node).equals("md")) {
            mentions.addAll(ofText(text).mentions());
        }
        return CardTree.tag(node).equals("hr") ? "---" : text;
    }

    private static Stream<String> ids(Pattern mention, String markup) {
        return mention.matcher(markup)
                .results()
                .flatMap(found -> Stream.of(found.group(1).split(",", -1)));
    }
}
