package io.github.approvalfsm.testkit.slack;

import static io.github.approvalfsm.testkit.platform.ValueShape.ANY;
import static io.github.approvalfsm.testkit.platform.ValueShape.FLAG;
import static io.github.approvalfsm.testkit.platform.ValueShape.STRING;
import static io.github.approvalfsm.testkit.platform.ValueShape.listOf;
import static io.github.approvalfsm.testkit.platform.ValueShape.object;
import static io.github.approvalfsm.testkit.platform.ValueShape.oneOf;
import static io.github.approvalfsm.testkit.platform.ValueShape.range;
import static io.github.approvalfsm.testkit.platform.ValueShape.that;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import io.github.approvalfsm.testkit.platform.ValueShape;
import io.github.approvalfsm.testkit.platform.ValueShape.Fields;
import io.github.approvalfsm.testkit.platform.ValueShape.Misfit;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Block Kit as Slack documents it, for the blocks and elements that the stand-in can read and click. */
final class BlockSchema {
    /** Slack does not document a total. Refusals are reported from about here on. */
    private static final int TEXT_OF_ALL_BLOCKS = 11_300;

    private static final int MARKDOWN_OF_ALL_BLOCKS = 12_000;
    private static final ValueShape ID = string(255);
    private static final Fields TYPED = object().must("type", STRING);
    private static final Fields BLOCK = TYPED.may("block_id", ID);
    private static final Fields CONTROL = TYPED.may("action_id", ID);

    private static final ValueShape CONFIRM = object().must("title", plain(100))
            .must("text", text(300))
            .must("confirm", plain(30))
            .must("deny", plain(30))
            .may("style", oneOf("primary danger"));
    private static final ValueShape BUTTON = CONTROL.must("text", plain(75))
            .may("value", string(2000))
            .may("url", string(3000))
            .may("style", oneOf("primary danger"))
            .may("confirm", CONFIRM)
            .may("accessibility_label", string(75));
    private static final ValueShape OPTION =
            object().must("text", text(75)).must("value", string(75)).may("description", text(75));
    private static final Fields CHOICE =
            CONTROL.must("options", some(OPTION, 10)).may("focus_on_load", FLAG);
    private static final ValueShape CHECKBOXES = CHOICE.may("initial_options", some(OPTION, 10));
    private static final ValueShape RADIO_BUTTONS = CHOICE.may("initial_option", OPTION);
    private static final ValueShape TEXT_INPUT = CONTROL.may("placeholder", plain(150))
            .may("initial_value", STRING)
            .may("multiline focus_on_load", FLAG)
            .may("min_length", range(0, 3000))
            .may("max_length", range(1, 3000))
            .may("dispatch_action_config", ANY);
    private static final ValueShape ACTION =
            byType(Map.of("button", BUTTON, "checkboxes", CHECKBOXES, "radio_buttons", RADIO_BUTTONS));

    private static final Fields SPAN = TYPED.may("style", object().may("bold italic strike code", FLAG));
    private static final ValueShape SPANS = some(
            byType(Map.of(
                    "text", SPAN.must("text", string(Integer.MAX_VALUE)),
                    "user", SPAN.must("user_id", that(id -> Workspace.isPerson(id.asText()), "a user id")),
                    "channel", SPAN.must("channel_id", ID),
                    "usergroup", SPAN.must("usergroup_id", ID),
                    "broadcast", SPAN.must("range", oneOf("here channel everyone")),
                    "link", SPAN.must("url", STRING).may("text", STRING),
                    "emoji", SPAN.must("name", ID),
                    "date",
                            SPAN.must("timestamp", that(JsonNode::isIntegralNumber, "a number"))
                                    .must("format", STRING)
                                    .may("fallback url", STRING))),
            Integer.MAX_VALUE);
    private static final Fields PARAGRAPH = TYPED.must("elements", SPANS);
    private static final ValueShape RICH_TEXT_PART = byType(Map.of(
            "rich_text_section", PARAGRAPH,
            "rich_text_quote", PARAGRAPH.may("border", range(0, 1)),
            "rich_text_preformatted", PARAGRAPH.may("border", range(0, 1)).may("language", STRING),
            "rich_text_list",
                    TYPED.must("style", oneOf("bullet ordered"))
                            .must("elements", listOf(PARAGRAPH))
                            .may("indent", range(0, 8))
                            .may("offset", range(0, Integer.MAX_VALUE))
                            .may("border", range(0, 1))));

    private static final ValueShape BLOCKS = listOf(byType(Map.of(
                    "header", BLOCK.must("text", plain(150)),
                    "divider", BLOCK,
                    "markdown", BLOCK.must("text", string(MARKDOWN_OF_ALL_BLOCKS)),
                    "context", BLOCK.must("elements", some(text(3000), 10)),
                    "actions", BLOCK.must("elements", some(ACTION, 25)).and(unique("/elements", "action_id")),
                    "rich_text", BLOCK.must("elements", some(RICH_TEXT_PART, Integer.MAX_VALUE)),
                    "section",
                            BLOCK.may("text", text(3000))
                                    .may("fields", some(text(2000), 10))
                                    .may("accessory", ACTION)
                                    .may("expand", FLAG)
                                    .and(that(
                                            block -> block.has("text") || block.has("fields"), "given text or fields")),
                    "input",
                            BLOCK.must("label", plain(2000))
                                    .must(
                                            "element",
                                            byType(Map.of(
                                                    "plain_text_input",
                                                    TEXT_INPUT,
                                                    "checkboxes",
                                                    CHECKBOXES,
                                                    "radio_buttons",
                                                    RADIO_BUTTONS)))
                                    .may("hint", plain(2000))
                                    .may("optional dispatch_action", FLAG))))
            .and(that(blocks -> blocks.size() <= 50, "at most 50 items"))
            .and(unique("", "block_id"));

    private BlockSchema() {}

    static void check(JsonNode json) {
        if (!json.isArray()) {
            throw SlackErrors.refusal("invalid_blocks_format");
        }
        try {
            BLOCKS.check(json, "blocks");
        } catch (Misfit misfit) {
            throw SlackErrors.refusal("invalid_blocks", String.valueOf(misfit.getMessage()));
        }
        Blocks blocks = new Blocks(json);
        if (blocks.text().length() > (blocks.has("markdown") ? MARKDOWN_OF_ALL_BLOCKS : TEXT_OF_ALL_BLOCKS)) {
            throw SlackErrors.refusal("msg_blocks_too_long");
        }
    }

    private static ValueShape string(int longest) {
        return that(
                value -> value.isTextual()
                        && !value.asText().isEmpty()
                        && value.asText().length() <= longest,
                "a string of 1 to " + longest + " characters");
    }

    private static ValueShape plain(int longest) {
        return object().must("type", oneOf("plain_text"))
                .must("text", string(longest))
                .may("emoji", FLAG);
    }

    private static ValueShape text(int longest) {
        return byType(Map.of(
                "plain_text", plain(longest),
                "mrkdwn", TYPED.must("text", string(longest)).may("verbatim", FLAG)));
    }

    private static ValueShape some(ValueShape item, int most) {
        return listOf(item)
                .and(that(list -> !list.isEmpty() && list.size() <= most, "a list of 1 to " + most + " items"));
    }

    private static ValueShape byType(Map<String, ValueShape> shapes) {
        return (value, path) -> {
            ValueShape shape = shapes.get(value.path("type").asText());
            if (shape == null) {
                throw new Misfit(path + ".type must be one of " + new TreeSet<>(shapes.keySet()));
            }
            shape.check(value, path);
        };
    }

    private static ValueShape unique(String pointer, String property) {
        return that(
                value -> {
                    Set<JsonNode> seen = new HashSet<>();
                    return PlatformJson.values(value.at(pointer))
                            .allMatch(item -> !item.has(property) || seen.add(item.get(property)));
                },
                "free of any repeated " + property);
    }
}
