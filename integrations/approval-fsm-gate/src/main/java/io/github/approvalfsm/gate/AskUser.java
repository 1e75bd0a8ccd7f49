package io.github.approvalfsm.gate;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.model.Question;
import java.util.Map;

/**
 * The tool with which a model asks a person a question. A framework's gate publishes this definition on a tool of its
 * own, and takes that tool's calls through {@link Gate#forQuestions}.
 */
public final class AskUser {
    /** The tool's name. */
    public static final String NAME = "ask_user";

    /** What the model reads about the tool. */
    public static final String DESCRIPTION = "Ask the person one question in the chat, and wait for the answer. Use it"
            + " when you need a choice or a fact that you cannot find out yourself. They can always write their own"
            + " words or decline, so add no option for that. Never ask for a password or another secret. Do not use it"
            + " to get permission for a tool: an answer approves nothing, and a tool that needs approval asks by itself.";

    /** The JSON Schema of its arguments. */
    public static final String SCHEMA = """
            {"type": "object", "required": ["question"], "additionalProperties": false, "properties": {
              "question": {"type": "string", "description": "The whole question, in the person's language"},
              "options": {"type": "array", "description": "Up to 10 choices; leave out for an open question",
                "items": {"type": "object", "required": ["label"], "additionalProperties": false, "properties": {
                  "label": {"type": "string", "description": "A few words for a button"},
                  "description": {"type": "string", "description": "What this choice means"}}}},
              "several": {"type": "boolean", "description": "True if more than one option may be chosen"}}}
            """;

    private AskUser() {}

    /** Returns {@link #SCHEMA} as a new map. */
    public static Map<String, Object> schemaAsMap() {
        return Json.MAPPER.convertValue(Json.parse(SCHEMA).orElseThrow(), new TypeReference<>() {});
    }

    /** Throws {@link IllegalArgumentException}, with a message for the model, for a question that cannot be asked. */
    static Question questionOf(JsonNode arguments) {
        Question.Builder question = Question.builder(arguments.path("question").asText(""));
        for (JsonNode option : arguments.path("options")) {
            question.option(
                    option.path("label").asText(""), option.path("description").asText(""));
        }
        return (arguments.path("several").asBoolean() ? question.severalChoices() : question).build();
    }
}
