package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The few pieces of Block Kit that cards are made of. Slack's markup has no way to escape a backtick or an asterisk, so
 * text goes only into rich text and plain text, where nothing is markup.
 */
final class Blocks {
    private Blocks() {}

    static ObjectNode typed(String type) {
        return Json.object().put("type", type);
    }

    /** Makes a block, or a part of rich text, that holds other elements. */
    static ObjectNode holding(String type, List<ObjectNode> elements) {
        return typed(type).set("elements", Json.array(elements));
    }

    static ObjectNode richText(ObjectNode... parts) {
        return holding("rich_text", List.of(parts));
    }

    static ObjectNode line(ObjectNode... spans) {
        return holding("rich_text_section", List.of(spans));
    }

    /** Makes a frame of fixed-width text, whose long lines wrap. */
    static ObjectNode frame(String text) {
        return holding("rich_text_preformatted", List.of(span(text)));
    }

    static ObjectNode span(String text) {
        return typed("text").put("text", text);
    }

    /** Makes a span in a style such as {@code bold} or {@code code}. */
    static ObjectNode span(String text, String style) {
        return span(text).set("style", Json.object().put(style, true));
    }

    static ObjectNode plain(String text) {
        return typed("plain_text").put("text", text).put("emoji", false);
    }

    /** Makes a section that notifies these people, whose ids must have passed {@link Address#isPerson}. */
    static ObjectNode mentions(List<String> people) {
        String markup = people.stream().map(id -> "<@" + id + ">").collect(Collectors.joining(" "));
        return section(typed("mrkdwn").put("text", markup).put("verbatim", true));
    }

    static ObjectNode section(ObjectNode text) {
        return typed("section").set("text", text);
    }
}
