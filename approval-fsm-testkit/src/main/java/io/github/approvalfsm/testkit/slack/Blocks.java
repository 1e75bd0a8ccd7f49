package io.github.approvalfsm.testkit.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a message's blocks as a person sees them. */
public record Blocks(JsonNode json) {
    private static final Pattern MENTION = Pattern.compile("<@([UW][A-Z0-9]+)[|>]|<!(?:channel|here|everyone)[|>]");
    private static final Pattern BARE_BROADCAST = Pattern.compile("(?<!\\w)@(?:channel|here|everyone)\\b");

    public String title() {
        return ofType("header").findFirst().map(Blocks::read).orElse("");
    }

    /** All blocks but the header and the controls, a line for each. */
    public String text() {
        return PlatformJson.values(json)
                .filter(block -> !Set.of("header", "actions", "input").contains(typeOf(block)))
                .map(Blocks::read)
                .collect(Collectors.joining("\n"));
    }

    public List<String> code() {
        return ofType("rich_text_preformatted").map(Blocks::read).toList();
    }

    Stream<String> markup() {
        return ofType("mrkdwn", "markdown").map(node -> node.path("text").asText());
    }

    Stream<String> mentions() {
        return nodes(json).flatMap(node -> {
            String text = node.path("text").asText();
            return switch (typeOf(node)) {
                case "user" -> Stream.of(node.path("user_id").asText());
                case "broadcast" -> Stream.of("all");
                case "markdown" -> mentionsIn(text);
                case "mrkdwn" ->
                    mentionsIn(
                            node.path("verbatim").asBoolean()
                                    ? text
                                    : BARE_BROADCAST.matcher(text).replaceAll("<!here>"));
                default -> Stream.empty();
            };
        });
    }

    static Stream<String> mentionsIn(String markup) {
        return MENTION.matcher(markup).results().map(found -> Objects.requireNonNullElse(found.group(1), "all"));
    }

    boolean has(String type) {
        return ofType(type).findAny().isPresent();
    }

    boolean makeACard() {
        return has("header") || has("button") || has("input");
    }

    Stream<JsonNode> ofType(String... types) {
        return nodes(json).filter(node -> List.of(types).contains(typeOf(node)));
    }

    static String typeOf(JsonNode node) {
        return node.path("type").asText();
    }

    private static Stream<JsonNode> nodes(JsonNode node) {
        return Stream.concat(Stream.of(node), PlatformJson.values(node).flatMap(Blocks::nodes));
    }

    static String read(JsonNode node) {
        JsonNode text = node.path("text");
        return switch (typeOf(node)) {
            case "header" -> read(text);
            case "section" ->
                Stream.concat(Stream.of(text).filter(JsonNode::isObject), PlatformJson.values(node.path("fields")))
                        .map(Blocks::read)
                        .collect(Collectors.joining("\n"));
            case "rich_text" -> elements(node, "\n");
            case "rich_text_list" -> items(node);
            case "rich_text_quote" -> "▎" + elements(node, "").replace("\n", "\n▎");
            case "rich_text_section", "rich_text_preformatted" -> elements(node, "");
            case "context" -> elements(node, " ");
            case "divider" -> "---";
            case "mrkdwn" ->
                decoded(MENTION.matcher(text.asText())
                        .replaceAll(found -> "@" + Objects.requireNonNullElse(found.group(1), "all")));
            case "user" -> "@" + node.path("user_id").asText();
            case "usergroup" -> "@" + node.path("usergroup_id").asText();
            case "channel" -> "#" + node.path("channel_id").asText();
            case "broadcast" -> "@all";
            case "emoji" -> ":" + node.path("name").asText() + ":";
            case "date" -> node.path("fallback").asText();
            case "link" -> text.asText(node.path("url").asText());
            default -> text.asText();
        };
    }

    private static String items(JsonNode list) {
        String indent = "    ".repeat(list.path("indent").asInt());
        boolean isNumbered = list.path("style").asText().equals("ordered");
        return IntStream.range(0, list.path("elements").size())
                .mapToObj(i -> indent
                        + (isNumbered ? (list.path("offset").asInt() + i + 1) + ". " : "• ")
                        + read(list.path("elements").get(i)).replace("\n", "\n    " + indent))
                .collect(Collectors.joining("\n"));
    }

    private static String elements(JsonNode node, String separator) {
        return PlatformJson.values(node.path("elements")).map(Blocks::read).collect(Collectors.joining(separator));
    }

    static String decoded(String text) {
        return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    }
}
