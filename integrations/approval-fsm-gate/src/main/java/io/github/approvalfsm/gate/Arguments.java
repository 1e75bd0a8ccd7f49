package io.github.approvalfsm.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.model.ApprovalRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The checked arguments of one call, in the form that each of their readers needs.
 *
 * @param forTool written anew, so that no escape or repeated key can mean something else to the tool's parser
 * @param forCard the same values, and the host's presets
 * @param ownParts adds what the caller shows in place of some arguments
 * @param forRules the same again, and the defaults of what was left out
 * @param leftOut a sentence that names what was left out; empty if nothing was
 * @param unknown the paths that a rule cannot read, because their defaults may have been lost
 * @param declares tells whether the tool can have an argument of some name
 */
record Arguments(
        String forTool,
        JsonNode forCard,
        Consumer<ApprovalRequest.Builder> ownParts,
        JsonNode forRules,
        String leftOut,
        Set<String> unknown,
        Predicate<String> declares) {
    /** The schema of a tool that takes any arguments. */
    static final String ANY = "{\"additionalProperties\":true}";

    /** Throws {@link IllegalArgumentException}, with a message for the model, if the arguments could mislead. */
    static Arguments read(String schemaText, String json, Map<String, ?> presets) {
        JsonNode schema = Json.parse(schemaText.isBlank() ? "{}" : schemaText)
                .orElseThrow(() -> new IllegalArgumentException("the tool's schema is not JSON"));
        Reading reading = new ArgumentReader(schema, presets.keySet()).read(json);
        ObjectNode fixed = Json.MAPPER.valueToTree(presets);
        List<Shape> shapes = Shape.formsOf(List.of(schema), schema);
        return new Arguments(
                Json.write(reading.value),
                fixed.deepCopy().setAll((ObjectNode) reading.value),
                request -> {},
                fixed.deepCopy().setAll((ObjectNode) reading.withDefaults),
                describe(reading.leftOut),
                schema.path(Gate.DEFAULTS_UNKNOWN).asBoolean() ? reading.unset : Set.of(),
                name -> fixed.has(name)
                        || shapes.stream()
                                .anyMatch(shape ->
                                        shape.takesAnyKey(true) || shape.keys().contains(name)));
    }

    Arguments showing(Consumer<ApprovalRequest.Builder> parts, Set<String> insteadOf) {
        ObjectNode shown = Json.MAPPER.createObjectNode().setAll((ObjectNode) forCard);
        return new Arguments(forTool, shown.remove(insteadOf), parts, forRules, leftOut, unknown, declares);
    }

    ApprovalRequest.Builder toRequest(String tool) {
        ApprovalRequest.Builder request = ApprovalRequest.builder(tool);
        forCard.properties().forEach(field -> request.argument(field.getKey(), shown(field.getValue())));
        ownParts.accept(request);
        return request;
    }

    @Override
    public String toString() {
        return "Arguments";
    }

    static String shown(JsonNode value) {
        return value.isTextual() && !needsQuotes(value.asText()) ? value.asText() : Json.write(value);
    }

    /** Without quotes, a blank string would not be seen, and "null" would look like null. */
    private static boolean needsQuotes(String text) {
        return text.isBlank()
                || text.strip().equals("null")
                || (text.startsWith("\"")
                        && Json.parse(text)
                                .filter(quoted -> needsQuotes(quoted.asText()))
                                .isPresent());
    }

    /** Those with a default come first, because a card may shorten the sentence. */
    private static String describe(Map<String, Optional<JsonNode>> leftOut) {
        StringJoiner sentence = new StringJoiner(", ", "Left out: ", "").setEmptyValue("");
        leftOut.forEach(
                (path, value) -> value.ifPresent(it -> sentence.add(path + " (default: " + Json.write(it) + ")")));
        leftOut.entrySet().stream().filter(it -> it.getValue().isEmpty()).forEach(it -> sentence.add(it.getKey()));
        return sentence.toString();
    }
}
