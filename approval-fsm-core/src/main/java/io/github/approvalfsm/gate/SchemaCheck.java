package io.github.approvalfsm.gate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks one call of a tool that is known only by its schema, and fills in the schema's defaults. It refuses what could
 * mislead a reader: a key that the tool may ignore, and a value that it may convert. Other rules are left to the tool.
 */
final class SchemaCheck {
    /** Nested alternatives multiply, and the model chooses how deep they nest. */
    private static final int MOST_MISFITS = 10_000;

    private final Map<?, ?> root;
    private int misfits;

    SchemaCheck(Map<?, ?> root) {
        this.root = root;
    }

    Map<?, ?> complete(Map<?, ?> sent) {
        return (Map<?, ?>) Objects.requireNonNull(complete(sent, root, ""));
    }

    private @Nullable Object complete(@Nullable Object value, @Nullable Object schema, String path) {
        if (value == null) {
            return null;
        }
        IllegalArgumentException closest = null;
        for (Shape shape : Shape.formsOf(schema, root)) {
            try {
                return completeAs(shape, value, path);
            } catch (IllegalArgumentException misfit) {
                if (++misfits > MOST_MISFITS) {
                    throw new IllegalArgumentException("they are too complex to check", misfit);
                }
                closest = closest == null || shape.takesTypeOf(value) ? misfit : closest;
            }
        }
        throw Objects.requireNonNull(closest);
    }

    private Object completeAs(Shape shape, Object value, String path) {
        if (!shape.takesTypeOf(value)) {
            throw new IllegalArgumentException(path + " must be of type " + shape.types());
        }
        if (!shape.lists(value)) {
            throw new IllegalArgumentException(path + " must be one of " + shape.choices());
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> completed = new ArrayList<>();
            for (Object item : items) {
                int index = completed.size();
                completed.add(complete(item, shape.schemaOfItem(index), path + "[" + index + "]"));
            }
            return completed;
        }
        return value instanceof Map<?, ?> fields ? completeFields(shape, fields, path) : value;
    }

    private Map<?, ?> completeFields(Shape shape, Map<?, ?> fields, String path) {
        Map<Object, @Nullable Object> completed = new LinkedHashMap<>();
        fields.forEach((key, value) -> {
            if (!shape.properties().containsKey(key) && (path.isEmpty() || !shape.isMap())) {
                throw ToolSignature.undeclared(path, key);
            }
            completed.put(key, complete(value, shape.schemaOfKey(key), ToolSignature.pathOf(path, key)));
        });
        shape.properties().forEach((key, schema) -> {
            Object preset = Shape.formsOf(schema, root).get(0).keywords().get("default");
            if (preset != null && !fields.containsKey(key)) {
                completed.put(key, preset);
            }
        });
        return completed;
    }
}
