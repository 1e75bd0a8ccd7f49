package io.github.approvalfsm.testkit.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The buttons, boxes and options of a message, and what a click reports of them. */
public final class Controls {
    private static final int LONGEST_INPUT = 3000;
    private static final Pattern BETWEEN_LANGUAGES = Pattern.compile(" / |\n");

    /** Slack makes up the ids that a bot leaves out. */
    private record Control(String blockId, String actionId, JsonNode json) {}

    private final List<Control> all = new ArrayList<>();

    public Controls(Blocks blocks) {
        for (JsonNode block : blocks.json()) {
            String blockId = block.path("block_id").asText("block" + all.size());
            new Blocks(block)
                    .ofType("button", "plain_text_input", "checkboxes", "radio_buttons")
                    .forEach(json ->
                            all.add(new Control(blockId, json.path("action_id").asText("action" + all.size()), json)));
        }
    }

    public List<String> buttons() {
        return ofType("button").map(button -> labelOf(button.json())).toList();
    }

    public List<String> inputs() {
        return ofType("plain_text_input").map(Control::actionId).toList();
    }

    public List<String> options() {
        return allOptions().map(Controls::labelOf).toList();
    }

    /** The entry of {@code actions} for a click on this button. */
    ObjectNode press(String label) {
        List<Control> matches = ofType("button")
                .filter(button -> hasLabel(button.json(), label))
                .toList();
        if (matches.size() != 1) {
            throw new AssertionError("Expected one button labelled \"" + label + "\" among " + buttons());
        }
        Control button = matches.get(0);
        ObjectNode action = button.json().deepCopy();
        return action.put("block_id", button.blockId()).put("action_id", button.actionId());
    }

    /** {@code state.values}, after a person has typed this into boxes and ticked the options with these labels. */
    ObjectNode state(Map<String, String> typed, List<String> ticked) {
        if (!inputs().containsAll(typed.keySet())) {
            throw new AssertionError("Cannot type into " + typed.keySet() + ": the inputs are " + inputs());
        }
        if (!ticked.stream().allMatch(label -> allOptions().anyMatch(option -> hasLabel(option, label)))) {
            throw new AssertionError("Cannot tick " + ticked + ": the options are " + options());
        }
        ObjectNode values = PlatformJson.object();
        for (Control control : all) {
            String type = Blocks.typeOf(control.json());
            if (!type.equals("button")) {
                ObjectNode block = values.get(control.blockId()) instanceof ObjectNode known
                        ? known
                        : values.putObject(control.blockId());
                ObjectNode value = block.putObject(control.actionId()).put("type", type);
                if (type.equals("plain_text_input")) {
                    type(control, typed, value);
                } else {
                    tick(control.json(), ticked, value);
                }
            }
        }
        return values;
    }

    private static void type(Control box, Map<String, String> typed, ObjectNode value) {
        String text = typed.getOrDefault(
                box.actionId(), box.json().path("initial_value").asText());
        int longest = box.json().path("max_length").asInt(LONGEST_INPUT);
        if (text.codePointCount(0, text.length()) > longest) {
            throw new AssertionError("The input " + box.actionId() + " takes at most " + longest + " characters");
        }
        value.put("value", text.isEmpty() ? null : text);
    }

    private static void tick(JsonNode choice, List<String> ticked, ObjectNode value) {
        List<JsonNode> chosen = PlatformJson.values(choice.path("options"))
                .filter(option -> ticked.stream().anyMatch(label -> hasLabel(option, label)))
                .toList();
        if (Blocks.typeOf(choice).equals("checkboxes")) {
            value.putArray("selected_options").addAll(chosen);
        } else if (chosen.size() > 1) {
            throw new AssertionError("Radio buttons take one option, not " + ticked);
        } else {
            value.set("selected_option", chosen.isEmpty() ? value.nullNode() : chosen.get(0));
        }
    }

    private Stream<JsonNode> allOptions() {
        return all.stream()
                .flatMap(control -> PlatformJson.values(control.json().path("options")));
    }

    private Stream<Control> ofType(String type) {
        return all.stream().filter(control -> Blocks.typeOf(control.json()).equals(type));
    }

    private static String labelOf(JsonNode control) {
        return Blocks.read(control.path("text"));
    }

    private static boolean hasLabel(JsonNode control, String label) {
        return labelOf(control).equals(label)
                || BETWEEN_LANGUAGES.splitAsStream(labelOf(control)).anyMatch(label::equals);
    }
}
