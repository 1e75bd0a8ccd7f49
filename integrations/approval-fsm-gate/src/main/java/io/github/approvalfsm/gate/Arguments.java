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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The checked arguments of one call, in the form that each of their readers needs.
 *
 * @param forTool written anew, so that no escape or repeated key can mean something else to the tool's parser
 * @param forCard the same values, and the host's presets
 * @param ownParts adds what the caller shows in place of some arguments
 * @param forRules the same again, and the defaults of what was left out
 * @param remarks lines that name what was left out, and what the tool may ignore or convert; empty if nothing is
 * @param unset the paths that were left out, and that a rule cannot read, because their defaults are unknown
 * @param unchecked the paths that a rule cannot read, because their types are unknown
 * @param declares tells whether the tool can have an argument of some name
 */
record Arguments(
        String forTool,
        JsonNode forCard,
        Consumer<ApprovalRequest.Builder> ownParts,
        JsonNode forRules,
        String remarks,
        Set<String> unset,
        Set<String> unchecked,
        Predicate<String> declares) {
    /** The schema of a tool that takes any arguments. */
    static final String ANY = "{\"additionalProperties\":true}";

    static Arguments read(String schemaText, String json, Map<String, ?> presets) {
        return read(schemaText, DeclaredType.ANY, json, presets);
    }

    /** Throws {@link IllegalArgumentException}, with a message for the model, if the arguments could mislead. */
    static Arguments read(String schemaText, DeclaredType input, String json, Map<String, ?> presets) {
        JsonNode schema = Json.parse(schemaText.isBlank() ? "{}" : schemaText)
                .orElseThrow(() -> new IllegalArgumentException("the tool's schema is not JSON"));
        Reading reading = new ArgumentReader(schema, presets.keySet()).read(json, input);
        ObjectNode fixed = Json.MAPPER.valueToTree(presets);
        List<Shape> shapes = Shape.formsOf(List.of(schema), schema);
        return new Arguments(
                Json.write(reading.value),
                fixed.deepCopy().setAll((ObjectNode) reading.value),
                request -> {},
                fixed.deepCopy().setAll((ObjectNode) reading.withDefaults),
                Stream.of(
                                describe(reading.leftOut),
                                listed("Not declared, so the tool may ignore: ", reading.extra),
                                listed("Not checked, so the tool may read differently: ", reading.unchecked))
                        .filter(line -> !line.isEmpty())
                        .collect(Collectors.joining("\n")),
                reading.unset,
                reading.unchecked,
                name -> fixed.has(name)
                        || shapes.stream()
                                .anyMatch(shape ->
                                        shape.takesAnyKey(true) || shape.keys().contains(name)));
    }

    Arguments showing(Consumer<ApprovalRequest.Builder> parts, Set<String> insteadOf) {
        ObjectNode shown = Json.MAPPER.createObjectNode().setAll((ObjectNode) forCard);
        return new Arguments(forTool, shown.remove(insteadOf), parts, forRules, remarks, unset, unchecked, declares);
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

    private static String listed(String label, Set<String> paths) {
        return paths.isEmpty() ? "" : label + String.join(", ", paths);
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
