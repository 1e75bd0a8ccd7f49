package io.github.approvalfsm.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.model.ApprovalRequest;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The checked arguments of one call, in the form that each of their readers needs.
 *
 * @param forTool written anew, so that no escape or repeated key can mean something else to the tool's parser
 * @param forCard the same values, and the host's presets
 * @param forRules the same again, and the defaults of what was left out
 * @param leftOut a sentence that names what was left out; empty if nothing was
 * @param unknown the paths that a rule cannot read, because their defaults may have been lost
 * @param declares tells whether the tool can have an argument of some name
 */
record Arguments(
        String forTool,
        JsonNode forCard,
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
                fixed.deepCopy().setAll((ObjectNode) reading.withDefaults),
                describe(reading.leftOut),
                schema.path(Gate.DEFAULTS_UNKNOWN).asBoolean() ? reading.unset : Set.of(),
                name -> fixed.has(name)
                        || shapes.stream()
                                .anyMatch(shape ->
                                        shape.takesAnyKey(true) || shape.keys().contains(name)));
    }

    Arguments notShowing(Set<String> names) {
        ObjectNode shown = Json.MAPPER.createObjectNode().setAll((ObjectNode) forCard);
        return new Arguments(forTool, shown.remove(names), forRules, leftOut, unknown, declares);
    }

    ApprovalRequest.Builder toRequest(String tool) {
        ApprovalRequest.Builder request = ApprovalRequest.builder(tool);
        forCard.properties().forEach(field -> request.argument(field.getKey(), shown(field.getValue())));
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
        return leftOut.isEmpty()
                ? ""
                : leftOut.entrySet().stream()
                        .sorted(Comparator.comparing(entry -> entry.getValue().isEmpty()))
                        .map(entry -> entry.getKey()
                                + entry.getValue()
                                        .map(value -> " (default: " + Json.write(value) + ")")
                                        .orElse(""))
                        .collect(Collectors.joining(", ", "Left out: ", ""));
    }
}
