package io.github.approvalfsm.feishu.card;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Languages;
import java.util.List;

/** The components of card JSON 2.0 that the binding uses. Only a mention and a block of code are Markdown. */
public final class CardElements {
    private CardElements() {}

    static ObjectNode tag(String tag) {
        return Json.object().put("tag", tag);
    }

    static ObjectNode localised(ObjectNode node, Words text) {
        return node.put("content", text.fallback()).set("i18n_content", Json.tree(Languages.byName(text)));
    }

    static ObjectNode plain(Words text) {
        return localised(tag("plain_text"), text);
    }

    /** Text from outside, which is the same in every language. */
    public static ObjectNode literal(String text) {
        return tag("div").set("text", tag("plain_text").put("content", text));
    }

    /** The card's own words, in a colour that text from outside never has. */
    static ObjectNode note(Words text, String colour) {
        return tag("div").set("text", plain(text).put("text_color", colour));
    }

    /** Text from outside stays in the right-hand column, so none of its lines can pass for a label or a note. */
    static ObjectNode row(Words label, List<ObjectNode> content) {
        ObjectNode row = tag("column_set").put("flex_mode", "none");
        row.putArray("columns")
                .add(column("weighted", List.of(note(label, "grey"))).put("weight", 1))
                .add(column("weighted", content).put("weight", 4));
        return row;
    }

    /** The border keeps the lines inside from passing for the card's own, and the arrow shows that it unfolds. */
    static ObjectNode panel(Words title, ObjectNode content, boolean open) {
        ObjectNode panel = tag("collapsible_panel").put("expanded", open);
        ObjectNode header = panel.putObject("header").set("title", plain(title));
        header.put("icon_position", "right").put("icon_expanded_angle", -180);
        header.set("icon", tag("standard_icon").put("token", "down-small-ccm_outlined"));
        panel.putObject("border").put("color", "grey");
        panel.putArray("elements").add(content);
        return panel;
    }

    static ObjectNode sideBySide(List<ObjectNode> elements) {
        ObjectNode row = tag("column_set").put("flex_mode", "flow");
        ArrayNode columns = row.putArray("columns");
        elements.forEach(element -> columns.add(column("auto", List.of(element))));
        return row;
    }

    private static ObjectNode column(String width, List<ObjectNode> elements) {
        ObjectNode column = tag("column").put("width", width);
        column.putArray("elements").addAll(elements);
        return column;
    }
}
