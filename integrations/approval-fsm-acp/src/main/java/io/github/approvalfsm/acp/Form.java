package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Question;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the form of an {@code elicitation/create} request into one question for each field. */
final class Form {
    /** Claude's adapter puts a field with this ending beside each choice, for the person's own words. */
    private static final String OWN_WORDS = "_custom";

    private record Choice(JsonNode value, String description) {}

    private Form() {}

    /** Throws {@link IllegalArgumentException} unless each field takes words, a yes or no, or some of a few options. */
    static List<Questions.Item> itemsOf(JsonNode params) {
        if (!params.path("mode").asText("form").equals("form")) {
            throw new IllegalArgumentException("it is no form");
        }
        JsonNode fields = params.at("/requestedSchema/properties");
        List<Questions.Item> items = new ArrayList<>();
        for (Map.Entry<String, JsonNode> field : fields.properties()) {
            String name = field.getKey();
            String choice = name.substring(0, name.length() - (name.endsWith(OWN_WORDS) ? OWN_WORDS.length() : 0));
            if (choice.equals(name) || choicesOf(fields.path(choice)).isEmpty()) {
                items.add(itemOf(
                        params.path("message").asText(""), name, field.getValue(), fields.has(name + OWN_WORDS)));
            }
        }
        return items;
    }

    private static Questions.Item itemOf(String message, String name, JsonNode field, boolean takesOwnWords) {
        Question.Builder question = Question.builder(Stream.of(
                        message,
                        field.path("title").asText(name),
                        field.path("description").asText(""))
                .filter(line -> !line.isBlank())
                .distinct()
                .collect(Collectors.joining("\n")));
        Map<String, Choice> choices = choicesOf(field);
        String type = field.path("type").asText();
        if (choices.isEmpty()) {
            if (!type.equals("string")) {
                throw new IllegalArgumentException("a field takes neither words nor a choice");
            }
            return new Questions.Item(question.build(), (answer, content) -> content.put(name, answer.text()));
        }
        choices.forEach((label, choice) -> question.option(label, choice.description));
        boolean takesSeveral = type.equals("array");
        if (takesSeveral) {
            question.severalChoices();
        }
        if (!takesOwnWords) {
            question.withoutWords();
        }
        return new Questions.Item(
                question.build(), (answer, content) -> write(answer, content, name, choices, takesSeveral));
    }

    private static void write(
            Answer answer, ObjectNode content, String name, Map<String, Choice> choices, boolean takesSeveral) {
        List<JsonNode> values =
                answer.choices().stream().map(choices::get).map(Choice::value).toList();
        if (takesSeveral) {
            content.putArray(name).addAll(values);
        } else if (!values.isEmpty()) {
            content.set(name, values.get(0));
        }
        if (!answer.text().isEmpty()) {
            content.put(name + OWN_WORDS, answer.text());
        }
    }

    /** Returns a field's options by label. */
    private static Map<String, Choice> choicesOf(JsonNode field) {
        Map<String, Choice> choices = new LinkedHashMap<>();
        if (field.path("type").asText().equals("boolean")) {
            add(choices, "Yes", new Choice(BooleanNode.TRUE, ""));
            add(choices, "No", new Choice(BooleanNode.FALSE, ""));
        }
        JsonNode one = field.has("items") ? field.get("items") : field;
        one.path("enum").forEach(value -> add(choices, value.asText(), new Choice(value, "")));
        for (JsonNode option : one.path(one.has("oneOf") ? "oneOf" : "anyOf")) {
            JsonNode value = option.required("const");
            add(
                    choices,
                    option.path("title").asText(value.asText()),
                    new Choice(value, option.path("description").asText("")));
        }
        return choices;
    }

    private static void add(Map<String, Choice> choices, String label, Choice choice) {
        if (choices.put(label.strip(), choice) != null) {
            throw new IllegalArgumentException("two options have the same label");
        }
    }
}
