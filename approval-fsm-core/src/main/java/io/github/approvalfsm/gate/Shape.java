package io.github.approvalfsm.gate;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One form that a schema permits for a value, with its references followed and its {@code allOf} parts merged. */
record Shape(Map<?, ?> keywords) {
    private static final int MOST_REFERENCES = 16;
    private static final int MOST_SHAPES = 1000;
    static final Shape ANY = new Shape(Map.of());

    /** Returns the forms of {@code schema}, one for each branch of an {@code anyOf} or {@code oneOf}; never none. */
    static List<Shape> formsOf(@Nullable Object schema, Map<?, ?> root) {
        return expand(schema, root, List.of());
    }

    private static List<Shape> expand(@Nullable Object schema, Map<?, ?> root, List<String> followed) {
        if (!(schema instanceof Map<?, ?> keywords)) {
            return List.of(ANY);
        }
        List<Shape> shapes = List.of(new Shape(keywords));
        if (keywords.get("$ref") instanceof String pointer
                && !followed.contains(pointer)
                && followed.size() < MOST_REFERENCES) {
            List<String> path =
                    Stream.concat(followed.stream(), Stream.of(pointer)).toList();
            shapes = combine(shapes, expand(resolve(pointer, root), root, path));
        }
        for (Object part : listAt(keywords, "allOf")) {
            shapes = combine(shapes, expand(part, root, followed));
        }
        for (String choice : List.of("anyOf", "oneOf")) {
            List<Shape> branches = listAt(keywords, choice).stream()
                    .flatMap(branch -> expand(branch, root, followed).stream())
                    .toList();
            shapes = branches.isEmpty() ? shapes : combine(shapes, branches);
        }
        return shapes;
    }

    /** Follows a pointer within the schema. Nothing is ever fetched, so any other reference says nothing. */
    private static @Nullable Object resolve(String pointer, Map<?, ?> root) {
        String[] steps = pointer.split("/", -1);
        Object found = steps[0].equals("#") ? root : null;
        for (int i = 1; i < steps.length; i++) {
            String step = steps[i].replace("~1", "/").replace("~0", "~");
            if (found instanceof List<?> list && step.matches("\\d{1,6}") && Integer.parseInt(step) < list.size()) {
                found = list.get(Integer.parseInt(step));
            } else {
                found = found instanceof Map<?, ?> map ? map.get(step) : null;
            }
        }
        return found;
    }

    private static List<Shape> combine(List<Shape> shapes, List<Shape> others) {
        if ((long) shapes.size() * others.size() > MOST_SHAPES) {
            throw new IllegalArgumentException("the tool's schema has too many alternatives to check");
        }
        List<Shape> combined = new ArrayList<>();
        shapes.forEach(shape -> others.forEach(other -> combined.add(shape.and(other))));
        return combined;
    }

    private Shape and(Shape other) {
        Map<Object, Object> properties = new LinkedHashMap<>(properties());
        other.properties()
                .forEach((name, schema) ->
                        properties.merge(name, schema, (first, second) -> Map.of("allOf", List.of(first, second))));
        Map<Object, Object> merged = new LinkedHashMap<>(other.keywords);
        merged.putAll(keywords);
        merged.put("properties", properties);
        return new Shape(merged);
    }

    Map<?, ?> properties() {
        return keywords.get("properties") instanceof Map<?, ?> properties ? properties : Map.of();
    }

    /** Returns whether its keys are data, as those of a map of labels are, and not names that the tool must know. */
    boolean isMap() {
        return properties().isEmpty()
                && (keywords.containsKey("patternProperties")
                        || !Boolean.FALSE.equals(keywords.get("additionalProperties")));
    }

    @Nullable
    Object schemaOfKey(Object key) {
        return properties().containsKey(key) ? properties().get(key) : keywords.get("additionalProperties");
    }

    @Nullable
    Object schemaOfItem(int index) {
        List<?> tuple = listAt(keywords, keywords.containsKey("prefixItems") ? "prefixItems" : "items");
        return index < tuple.size() ? tuple.get(index) : keywords.get("items");
    }

    /** Returns the types that it names; none if it takes any. */
    List<?> types() {
        return keywords.get("type") instanceof String type ? List.of(type) : listAt(keywords, "type");
    }

    /** Returns the values that it lists; none if it takes any. */
    List<?> choices() {
        Object only = keywords.get("const");
        return only != null ? List.of(only) : listAt(keywords, "enum");
    }

    boolean takesTypeOf(Object value) {
        if (types().isEmpty()) {
            return true;
        }
        if (value instanceof Number) {
            return types().contains("number")
                    || (types().contains("integer")
                            && decimal(value).stripTrailingZeros().scale() <= 0);
        }
        if (value instanceof Map || value instanceof List) {
            return types().contains(value instanceof Map ? "object" : "array");
        }
        return types().contains(value instanceof Boolean ? "boolean" : "string");
    }

    boolean lists(Object value) {
        return choices().isEmpty() || choices().stream().anyMatch(choice -> same(choice, value));
    }

    private static boolean same(@Nullable Object choice, Object value) {
        if (choice instanceof Number && value instanceof Number) {
            return decimal(choice).compareTo(decimal(value)) == 0;
        }
        return value.equals(choice);
    }

    static BigDecimal decimal(Object number) {
        if (number instanceof Double fraction && !Double.isFinite(fraction)) {
            throw new IllegalArgumentException("a number is out of range");
        }
        return new BigDecimal(number.toString());
    }

    private static List<?> listAt(Map<?, ?> keywords, String keyword) {
        return keywords.get(keyword) instanceof List<?> list ? list : List.of();
    }
}
