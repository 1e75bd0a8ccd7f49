package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A button that can be pressed, and the form that it submits (the missing node if none). */
public record CardButton(JsonNode json, JsonNode form) {
    private static final int DEFAULT_MAX_LENGTH = 1000;

    public static List<CardButton> allIn(JsonNode card) {
        List<JsonNode> forms = CardTree.tagged(card, "form");
        return CardTree.tagged(card, "button").stream()
                .filter(button -> !button.path("disabled").booleanValue())
                .map(button -> new CardButton(button, formSubmittedBy(button, forms)))
                .toList();
    }

    static boolean submits(JsonNode button) {
        return button.path("form_action_type").asText().equals("submit");
    }

    private static JsonNode formSubmittedBy(JsonNode button, List<JsonNode> forms) {
        return forms.stream()
                .filter(form -> submits(button) && CardTree.tagged(form).contains(button))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    public boolean hasLabel(String label) {
        return CardTree.contents(json.path("text")).anyMatch(label::equals);
    }

    /** The callback's {@code action}, after a person has typed this into the form's inputs. */
    public ObjectNode press(Map<String, String> typed) {
        return press(typed, List.of());
    }

    /** The same after they have also ticked the options with these labels in the form's lists. */
    public ObjectNode press(Map<String, String> typed, List<String> ticked) {
        JsonNode callback = PlatformJson.values(json.path("behaviors"))
                .filter(behavior -> behavior.path("type").asText().equals("callback"))
                .findFirst()
                .orElse(MissingNode.getInstance());
        if (callback.isMissingNode() && form.isMissingNode()) {
            throw new AssertionError("The button has no callback behavior, so a click on it is lost: " + json);
        }
        ObjectNode action = PlatformJson.object().put("tag", "button");
        JsonNode value = (callback.isMissingNode() ? json : callback).path("value");
        if (!value.isMissingNode()) {
            action.set("value", value);
        }
        if (json.has("name")) {
            action.set("name", json.path("name"));
        }
        ObjectNode formValue = fillIn(typed);
        tick(ticked, formValue);
        return form.isMissingNode() ? action : action.set("form_value", formValue);
    }

    private void tick(List<String> labels, ObjectNode values) {
        List<String> notFound = new ArrayList<>(labels);
        for (JsonNode list : CardTree.tagged(form, "multi_select_static")) {
            ArrayNode ticked = values.putArray(list.path("name").asText());
            for (JsonNode option : list.path("options")) {
                if (notFound.removeAll(CardTree.contents(option.path("text")).toList())) {
                    ticked.add(option.path("value"));
                }
            }
        }
        if (!notFound.isEmpty()) {
            throw new AssertionError("The button submits no option labelled " + notFound);
        }
    }

    private ObjectNode fillIn(Map<String, String> typed) {
        ObjectNode values = PlatformJson.object();
        for (JsonNode input : CardTree.tagged(form, "input")) {
            String name = input.path("name").asText();
            String text = typed.getOrDefault(name, input.path("default_value").asText());
            int maxLength = input.path("max_length").asInt(DEFAULT_MAX_LENGTH);
            if (text.isEmpty() && input.path("required").booleanValue()) {
                throw new AssertionError("The form cannot be submitted: its input " + name + " is required");
            }
            if (text.codePointCount(0, text.length()) > maxLength) {
                throw new AssertionError("The input " + name + " takes at most " + maxLength + " characters");
            }
            values.put(name, text);
        }
        for (String name : typed.keySet()) {
            if (!values.has(name)) {
                throw new AssertionError("The button submits no input named " + name + ", only " + values);
            }
        }
        return values;
    }
}
