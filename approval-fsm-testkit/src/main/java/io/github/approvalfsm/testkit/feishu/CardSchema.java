package io.github.approvalfsm.testkit.feishu;

import static io.github.approvalfsm.testkit.platform.ValueShape.ANY;
import static io.github.approvalfsm.testkit.platform.ValueShape.FLAG;
import static io.github.approvalfsm.testkit.platform.ValueShape.STRING;
import static io.github.approvalfsm.testkit.platform.ValueShape.listOf;
import static io.github.approvalfsm.testkit.platform.ValueShape.object;
import static io.github.approvalfsm.testkit.platform.ValueShape.oneOf;
import static io.github.approvalfsm.testkit.platform.ValueShape.range;
import static io.github.approvalfsm.testkit.platform.ValueShape.that;
import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.platform.ValueShape;
import io.github.approvalfsm.testkit.platform.ValueShape.Fields;
import java.util.Map;
import java.util.Set;

/** The components of card JSON 2.0 and their properties. Rules that span components are in {@link CardRules}. */
final class CardSchema {
    /** Further interactive components. The properties of most go unchecked. */
    static final Set<String> PICKERS = Set.of(
            "overflow",
            "select_static",
            "multi_select_static",
            "select_person",
            "multi_select_person",
            "date_picker",
            "picker_time",
            "picker_datetime",
            "select_img",
            "checker");

    private static final Set<String> UNCHECKED_DISPLAYS = Set.of("img", "img_combination", "chart", "table");
    private static final Set<String> DROPPED_TAGS = Set.of("action", "note");
    private static final int MAX_LABEL_LENGTH = 100;

    private static final ValueShape ELEMENTS = listOf(CardSchema::checkComponent);
    private static final ValueShape POSITIVE = range(1, Integer.MAX_VALUE);
    private static final ValueShape ELEMENT_ID = that(
            id -> id.isTextual() && id.asText().matches("[A-Za-z]\\w{0,19}"),
            "a letter and up to 19 letters, digits or underscores");
    private static final ValueShape TRANSLATIONS = object().may(String.join(" ", CardReader.LANGUAGES), STRING);
    private static final ValueShape HAS_CONTENT =
            that(text -> text.has("content") || text.has("i18n_content"), "given content");
    private static final ValueShape PLAIN_TEXT = text("plain_text");
    private static final ValueShape RICH_TEXT = text("plain_text lark_md");
    private static final ValueShape LABEL = PLAIN_TEXT.and(that(
            text -> CardTree.contents(text).allMatch(s -> s.codePointCount(0, s.length()) <= MAX_LABEL_LENGTH),
            "at most " + MAX_LABEL_LENGTH + " characters"));
    private static final ValueShape ICON =
            object().may("tag", oneOf("standard_icon custom_icon")).may("token color img_key size", STRING);
    private static final ValueShape AVATAR_SIZE = oneOf("extra_small small medium large");
    private static final ValueShape VALUE =
            that(value -> value.isObject() || value.isTextual(), "an object or a string");

    private static final Fields COMPONENT = object().may("tag margin", STRING).may("element_id", ELEMENT_ID);
    private static final Fields CONTAINER = layout(COMPONENT);
    private static final Fields CONTROL = COMPONENT
            .may("name width", STRING)
            .may("disabled required", FLAG)
            .may("disabled_tips hover_tips", PLAIN_TEXT)
            .may("confirm", object().must("title", PLAIN_TEXT).may("text", PLAIN_TEXT))
            .may("value", VALUE)
            .may(
                    "behaviors",
                    listOf(object().must("type", oneOf("callback open_url"))
                            .may("value", VALUE)
                            .may("default_url pc_url ios_url android_url", STRING)));
    private static final Fields COLUMN = CONTAINER
            .must("tag", oneOf("column"))
            .may("width background_style", STRING)
            .may("weight", range(1, 5))
            .may("action", ANY);
    private static final Fields PANEL_HEADER = object().may("title", text("plain_text markdown"))
            .may("background_color width vertical_align padding icon_position", STRING)
            .may("icon", ICON)
            .may("icon_expanded_angle", range(-180, 180));

    private static final Map<String, ValueShape> COMPONENTS = Map.ofEntries(
            entry("hr", COMPONENT),
            entry(
                    "div",
                    COMPONENT
                            .may("text", RICH_TEXT)
                            .may("fields", listOf(object().may("is_short", FLAG).must("text", RICH_TEXT)))
                            .may("icon", ICON)
                            .may("width", STRING)),
            entry(
                    "markdown",
                    COMPONENT
                            .may("content text_size text_align", STRING)
                            .may("i18n_content", TRANSLATIONS)
                            .may("icon", ICON)
                            .and(HAS_CONTENT)),
            entry(
                    "person",
                    COMPONENT
                            .must("user_id", STRING)
                            .may("size", AVATAR_SIZE)
                            .may("show_name show_avatar", FLAG)
                            .may("style", oneOf("normal capsule"))),
            entry(
                    "person_list",
                    COMPONENT
                            .must("persons", listOf(object().must("id", STRING)))
                            .may("size", AVATAR_SIZE)
                            .may("show_name show_avatar drop_invalid_user_id", FLAG)
                            .may("lines", POSITIVE)
                            .may("icon ud_icon", ANY)),
            entry(
                    "button",
                    CONTROL.may("text", LABEL)
                            .may(
                                    "type",
                                    oneOf(
                                            "default primary danger text primary_text danger_text primary_filled danger_filled laser"))
                            .may("size", oneOf("tiny small medium large"))
                            .may("icon", ICON)
                            .may("form_action_type", oneOf("submit reset"))),
            entry(
                    "input",
                    CONTROL.may("placeholder", LABEL)
                            .may("label", PLAIN_TEXT)
                            .may("label_position", oneOf("top left"))
                            .may("default_value", STRING)
                            .may("input_type", oneOf("text multiline_text password"))
                            .may("max_length", range(1, 1000))
                            .may("rows max_rows", POSITIVE)
                            .may("auto_resize show_icon", FLAG)),
            entry(
                    "multi_select_static",
                    CONTROL.may("placeholder", PLAIN_TEXT)
                            .may("type", oneOf("default text"))
                            .may("selected_values", listOf(STRING))
                            .may(
                                    "options",
                                    listOf(object().must("text", PLAIN_TEXT)
                                            .must("value", STRING)
                                            .may("icon", ICON)))),
            entry(
                    "column_set",
                    COMPONENT
                            .must("columns", listOf(COLUMN))
                            .may("flex_mode", oneOf("none stretch flow bisect trisect"))
                            .may("horizontal_spacing horizontal_align background_style", STRING)
                            .may("action", ANY)),
            entry(
                    "collapsible_panel",
                    CONTAINER
                            .must("header", PANEL_HEADER)
                            .may("expanded", FLAG)
                            .may("background_color", STRING)
                            .may("border", object().may("color corner_radius", STRING))),
            entry("form", CONTAINER.must("name", STRING).must("elements", ELEMENTS)),
            entry(
                    "interactive_container",
                    layout(CONTROL)
                            .may("height background_style border_color corner_radius", STRING)
                            .may("has_border", FLAG)));

    private static final Fields CONFIG = object().may("update_multi", that(JsonNode::booleanValue, "true"))
            .may("enable_forward enable_forward_interaction streaming_mode use_custom_translation", FLAG)
            .may("width_mode", oneOf("default compact fill"))
            .may("locales", listOf(oneOf(String.join(" ", CardReader.LANGUAGES))))
            .may("summary", object().may("content", STRING).may("i18n_content", TRANSLATIONS))
            .may("style streaming_config", ANY);
    private static final Fields HEADER = object().must("title", RICH_TEXT)
            .may("subtitle", RICH_TEXT)
            .may(
                    "template",
                    oneOf("blue wathet turquoise green yellow orange red carmine violet purple indigo grey default"))
            .may("icon", ICON)
            .may("padding", STRING)
            .may("text_tag_list i18n_text_tag_list", ANY);
    private static final Fields CARD = object().must("schema", STRING)
            .may("config", CONFIG)
            .may("header", HEADER)
            .may("body", layout(object()))
            .may("card_link", object().may("url pc_url ios_url android_url", STRING))
            .may("i18n_elements", (value, path) -> refuseDropped(path));

    private CardSchema() {}

    static void check(JsonNode card) {
        try {
            CARD.check(card, "card");
        } catch (ValueShape.Misfit misfit) {
            throw ApiException.badCard(String.valueOf(misfit.getMessage()));
        }
    }

    private static void checkComponent(JsonNode component, String path) {
        String tag = CardTree.tag(component);
        if (DROPPED_TAGS.contains(tag)) {
            refuseDropped("tag " + tag + " at " + path);
        }
        ValueShape shape = COMPONENTS.get(tag);
        if (shape != null) {
            shape.check(component, path);
        } else if (!PICKERS.contains(tag) && !UNCHECKED_DISPLAYS.contains(tag)) {
            throw ApiException.badCard("unknown tag '" + tag + "' at " + path);
        }
    }

    private static void refuseDropped(String what) {
        throw ApiException.card(200861, "cards of schema V2 no longer support this capability; unsupported " + what);
    }

    private static ValueShape text(String tags) {
        return object().must("tag", oneOf(tags))
                .may("content text_size text_color text_align", STRING)
                .may("i18n_content", TRANSLATIONS)
                .may("element_id", ELEMENT_ID)
                .may("lines", POSITIVE)
                .and(HAS_CONTENT);
    }

    private static Fields layout(Fields base) {
        return base.may("elements", ELEMENTS)
                .may("direction", oneOf("vertical horizontal"))
                .may("horizontal_align", oneOf("left center right"))
                .may("vertical_align", oneOf("top center bottom"))
                .may("padding horizontal_spacing vertical_spacing", STRING);
    }
}
