package io.github.approvalfsm.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * One form that a JSON Schema permits for a value. A schema has one for each branch of an {@code anyOf} or {@code oneOf}.
 *
 * @param parts the schemas that all hold for this form, gathered from references and {@code allOf}
 */
record Shape(List<JsonNode> parts) {
    private static final int MOST_SHAPES = 1000;
    private static final List<String> TYPES =
            List.of("object", "array", "string", "number", "integer", "boolean", "null");
    private static final Set<String> TIME_FORMATS = Set.of("date", "date-time", "time", "duration");

    /** Returns the forms of a value for which all of {@code schemas} hold. There is at least one. */
    static List<Shape> formsOf(List<JsonNode> schemas, JsonNode root) {
        List<Shape> shapes = List.of(new Shape(List.of()));
        for (JsonNode schema : schemas) {
            shapes = narrowed(shapes, schema, root);
        }
        return shapes;
    }

    private static List<Shape> narrowed(List<Shape> shapes, JsonNode schema, JsonNode root) {
        List<Shape> narrowed = new ArrayList<>();
        for (Shape shape : shapes) {
            narrowed.addAll(shape.and(schema, root));
            checkCount(narrowed);
        }
        return narrowed;
    }

    @SuppressWarnings("ReferenceEquality") // Meeting the same node again is what ends a circle of references.
    private List<Shape> and(JsonNode schema, JsonNode root) {
        if (!schema.isObject() || parts.stream().anyMatch(part -> part == schema)) {
            return List.of(this);
        }
        List<Shape> shapes = List.of(
                new Shape(Stream.concat(parts.stream(), Stream.of(schema)).toList()));
        // Nothing is ever fetched, so a reference to another document says nothing.
        String reference = schema.path("$ref").asText();
        if (reference.equals("#") || reference.startsWith("#/")) {
            String pointer = URLDecoder.decode(reference.substring(1).replace("+", "%2B"), UTF_8);
            shapes = narrowed(shapes, root.at(pointer), root);
        }
        for (JsonNode part : schema.path("allOf")) {
            shapes = narrowed(shapes, part, root);
        }
        for (String keyword : List.of("anyOf", "oneOf")) {
            List<Shape> branches = new ArrayList<>();
            for (JsonNode branch : schema.path(keyword)) {
                branches.addAll(takesNothing(branch) ? List.of() : narrowed(shapes, branch, root));
                checkCount(branches);
            }
            shapes = branches.isEmpty() ? shapes : branches;
        }
        return shapes;
    }

    /** Zod writes <code>{"not":{}}</code> for an optional value. Taken for a form, it would let every value through. */
    private static boolean takesNothing(JsonNode schema) {
        return !schema.asBoolean(true)
                || (schema.has("not") && schema.get("not").isEmpty());
    }

    private static void checkCount(List<Shape> shapes) {
        if (shapes.size() > MOST_SHAPES) {
            throw new IllegalArgumentException("the tool's schema has too many alternatives to check");
        }
    }

    /** Returns the types that it takes, which is all of them if it names none. */
    List<String> types() {
        return TYPES.stream().filter(this::takes).toList();
    }

    boolean takes(String type) {
        if (type.equals("null") && all("nullable").anyMatch(JsonNode::asBoolean)) {
            return true;
        }
        return all("type").allMatch(named -> {
            List<String> names = (named.isArray() ? elements(named) : Stream.of(named))
                    .map(JsonNode::asText)
                    .toList();
            return names.contains(type)
                    || (type.equals("integer") && names.contains("number"))
                    || names.stream().noneMatch(TYPES::contains);
        });
    }

    /** Returns the values that it is limited to by {@code enum} and {@code const}; empty if it has no such limit. */
    Optional<List<JsonNode>> choices() {
        return Stream.concat(
                        all("const").map(List::of),
                        all("enum").map(values -> elements(values).toList()))
                .reduce((some, others) -> some.stream().filter(others::contains).toList());
    }

    boolean isTime() {
        return all("format").map(JsonNode::asText).anyMatch(TIME_FORMATS::contains);
    }

    Optional<JsonNode> defaultValue() {
        return all("default").findFirst().filter(value -> !value.isNull());
    }

    List<String> required() {
        return all("required").flatMap(Shape::elements).map(JsonNode::asText).toList();
    }

    /** Returns the keys that it declares, in the schema's order. */
    Set<String> keys() {
        Set<String> keys = new LinkedHashSet<>();
        all("properties").forEach(properties -> properties.fieldNames().forEachRemaining(keys::add));
        keys.addAll(required());
        return keys;
    }

    /**
     * Returns whether its keys are data, as those of a map of labels are. A tool without parameters often has the same
     * schema as a map, so at the top level the schema must say that it takes other keys.
     */
    boolean takesAnyKey(boolean isTopLevel) {
        if (!all("properties").allMatch(JsonNode::isEmpty)) {
            return false;
        }
        return all("patternProperties").findAny().isPresent()
                || takesExtraKeys()
                || (!isTopLevel && all("additionalProperties").findAny().isEmpty());
    }

    /** Returns whether it says outright that it takes more keys than it declares. Most tools that are silent do not. */
    boolean takesExtraKeys() {
        List<JsonNode> others = all("additionalProperties").toList();
        return !others.isEmpty() && others.stream().allMatch(other -> other.asBoolean(true));
    }

    /** Returns whether every value fits it. */
    boolean saysNothing() {
        return all("type").findAny().isEmpty() && choices().isEmpty() && keys().isEmpty();
    }

    boolean hasLostItsType() {
        return all(Gate.TYPE_UNKNOWN).anyMatch(JsonNode::asBoolean);
    }

    List<JsonNode> schemasOfKey(String key) {
        return parts.stream()
                .map(part -> part.path("properties").has(key)
                        ? part.path("properties").path(key)
                        : part.path("additionalProperties"))
                .toList();
    }

    List<JsonNode> schemasOfItem(int index) {
        return parts.stream()
                .map(part -> {
                    JsonNode tuple = part.path(part.has("prefixItems") ? "prefixItems" : "items");
                    return tuple.has(index) ? tuple.path(index) : part.path("items");
                })
                .toList();
    }

    private Stream<JsonNode> all(String keyword) {
        return parts.stream().filter(part -> part.has(keyword)).map(part -> part.get(keyword));
    }

    private static Stream<JsonNode> elements(JsonNode list) {
        return StreamSupport.stream(list.spliterator(), false);
    }
}
