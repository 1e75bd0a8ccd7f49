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
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Turns the form of an {@code elicitation/create} request into one question for each field. */
final class Form {
    static final String PAST_LIMITS = "its text or its options do not fit on a card";

    private record Choice(JsonNode value, String description) {}

    private final Task task;
    private final JsonNode params;
    private final JsonNode fields;

    Form(Task task, JsonNode params) {
        this.task = task;
        this.params = params;
        fields = params.at("/requestedSchema/properties");
    }

    /**
     * Returns the questions. A card can ask for words, a yes or no, or some of a few options. Any other field is left
     * out if it is optional.
     *
     * @throws Unshowable if such a field is required
     */
    List<Questions.Item> items() {
        if (!params.path("mode").asText("form").equals("form")) {
            throw new Unshowable("it is no form");
        }
        List<Questions.Item> items = new ArrayList<>();
        for (Map.Entry<String, JsonNode> field : fields.properties()) {
            String name = field.getKey();
            try {
                if (!isOwnWords(name)) {
                    items.add(itemOf(name, field.getValue()));
                }
            } catch (Unshowable unfit) {
                leaveOut(name, unfit.why());
            } catch (IllegalArgumentException pastLimits) {
                leaveOut(name, PAST_LIMITS);
            }
        }
        return items;
    }

    private void leaveOut(String name, String why) {
        if (isRequired(name)) {
            throw new Unshowable(why);
        }
        task.reply().addNotice("An optional question of the agent was left out, because " + why + ".");
    }

    private boolean isRequired(String name) {
        return StreamSupport.stream(params.at("/requestedSchema/required").spliterator(), false)
                .anyMatch(required -> required.asText().equals(name));
    }

    /** Returns the field that takes the person's own words beside a choice. Both share one card. */
    private Optional<String> ownWordsOf(String choice) {
        JsonNode field = fields.path(choice);
        boolean isChoice = field.has("oneOf") || field.has("enum") || field.has("items");
        return task.session()
                .profile()
                .ownWordsEnding()
                .map(ending -> choice + ending)
                .filter(name -> isChoice && fields.has(name));
    }

    private boolean isOwnWords(String name) {
        return fields.properties().stream()
                .anyMatch(field -> ownWordsOf(field.getKey()).equals(Optional.of(name)));
    }

    private Questions.Item itemOf(String name, JsonNode field) {
        if (task.session().profile().isSecret(field)) {
            throw new Unshowable("it asks for a secret, which must not be typed into a chat");
        }
        Question.Builder question = Question.builder(Stream.of(
                        params.path("message").asText(""),
                        field.path("title").asText(name),
                        field.path("description").asText(""))
                .filter(line -> !line.isBlank())
                .distinct()
                .collect(Collectors.joining("\n")));
        Map<String, Choice> choices = choicesOf(field);
        String type = field.path("type").asText();
        if (choices.isEmpty()) {
            if (!type.equals("string")) {
                throw new Unshowable("it takes neither words nor a choice");
            }
            return new Questions.Item(
                    question.build(), isRequired(name), (answer, content) -> content.put(name, answer.text()));
        }
        choices.forEach((label, choice) -> question.option(label, choice.description));
        if (type.equals("array")) {
            question.severalChoices();
        }
        if (ownWordsOf(name).isEmpty()) {
            question.withoutWords();
        }
        return new Questions.Item(
                question.build(), isRequired(name), (answer, content) -> write(answer, content, name, choices));
    }

    private void write(Answer answer, ObjectNode content, String name, Map<String, Choice> choices) {
        List<JsonNode> values =
                answer.choices().stream().map(choices::get).map(Choice::value).toList();
        if (fields.path(name).path("type").asText().equals("array")) {
            content.putArray(name).addAll(values);
        } else if (!values.isEmpty()) {
            content.set(name, values.get(0));
        }
        if (!answer.text().isEmpty()) {
            ownWordsOf(name).ifPresent(ownWords -> content.put(ownWords, answer.text()));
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
