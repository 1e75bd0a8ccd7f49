package io.github.approvalfsm.gate;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares what the model sent with what the framework made of it. The second is what a person must see, and a key that
 * was lost on the way is one that the tool does not have. This reaches where a schema does not, such as into a map.
 */
record ConversionCheck(Map<?, ?> root) {
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,400}\\.\\d{1,400}");

    Map<?, ?> received(Map<?, ?> sent, Map<?, ?> converted) {
        return fields(sent, converted, root, "");
    }

    private @Nullable Object value(
            @Nullable Object sent, @Nullable Object converted, @Nullable Object schema, String path) {
        if (sent instanceof Map<?, ?> sentFields && converted instanceof Map<?, ?> convertedFields) {
            return fields(sentFields, convertedFields, schema, path);
        }
        if (sent instanceof List<?> sentItems && converted instanceof List<?> convertedItems) {
            Shape shape = Shape.formsOf(schema, root).get(0);
            List<@Nullable Object> items = new ArrayList<>(convertedItems);
            for (int i = 0; i < sentItems.size() && !items.isEmpty(); i++) {
                // A set drops repeated items, whose keys must be checked all the same.
                int kept = Math.min(i, items.size() - 1);
                Object item =
                        value(sentItems.get(i), convertedItems.get(kept), shape.schemaOfItem(i), path + "[" + i + "]");
                if (i == kept) {
                    items.set(i, item);
                }
            }
            // An item may have been given the text of the sent one in its place, which in a set can be another item.
            return keeps(sentItems, items) ? items : convertedItems;
        }
        return sent instanceof String text && converted != null ? text(text, converted, schema, path) : converted;
    }

    /** Returns whether each value that was sent stands in the same place. */
    private static boolean keeps(@Nullable Object sent, @Nullable Object shown) {
        if (sent instanceof Map<?, ?> sentFields && shown instanceof Map<?, ?> shownFields) {
            return sentFields.entrySet().stream()
                    .allMatch(field -> keeps(field.getValue(), shownFields.get(field.getKey())));
        }
        if (sent instanceof List<?> sentItems && shown instanceof List<?> shownItems) {
            return sentItems.size() == shownItems.size()
                    && IntStream.range(0, sentItems.size()).allMatch(i -> keeps(sentItems.get(i), shownItems.get(i)));
        }
        if (sent instanceof Number && shown instanceof Number) {
            return Shape.decimal(sent).compareTo(Shape.decimal(shown)) == 0;
        }
        return String.valueOf(sent).equals(String.valueOf(shown));
    }

    private Object text(String sent, Object converted, @Nullable Object schema, String path) {
        boolean isStructure = converted instanceof Map || converted instanceof List;
        if (isStructure && (sent.strip().startsWith("{") || sent.strip().startsWith("["))) {
            throw new IllegalArgumentException(path + " must not be written inside a string");
        }
        if (converted instanceof Double rounded && DECIMAL.matcher(sent).matches()) {
            // A BigDecimal keeps the digits that were lost when the converted value was read back.
            return rounded.equals(Double.valueOf(sent)) ? new BigDecimal(sent) : rounded;
        }
        // Some frameworks write a date or a duration back as numbers, which nobody could read.
        boolean isTime = (converted instanceof List || converted instanceof Number)
                && Shape.formsOf(schema, root).get(0).types().contains("string");
        return isTime ? sent : converted;
    }

    private Map<?, ?> fields(Map<?, ?> sent, Map<?, ?> converted, @Nullable Object schema, String path) {
        List<Shape> shapes = Shape.formsOf(schema, root);
        Map<Object, @Nullable Object> received = new LinkedHashMap<>();
        converted.forEach((key, value) -> {
            if (value != null || sent.containsKey(key)) {
                Object schemaOfKey = declaring(shapes, key).schemaOfKey(key);
                received.put(key, value(sent.get(key), value, schemaOfKey, ToolSignature.pathOf(path, key)));
            }
        });
        sent.forEach((key, value) -> {
            boolean declared = declaring(shapes, key).properties().containsKey(key);
            boolean lost = !converted.containsKey(key);
            if (!declared && (path.isEmpty() || (lost && value != null))) {
                throw ToolSignature.undeclared(path, key);
            }
            if (lost && !isEmpty(value)) {
                // Nothing tells a property that cannot be read back from one that the framework ignores.
                throw new IllegalArgumentException(ToolSignature.pathOf(path, key)
                        + " cannot be shown, because the tool's type has no getter for it");
            }
        });
        return received;
    }

    /** A type may ask that such values be left out when it is written. */
    private static boolean isEmpty(@Nullable Object value) {
        return value == null || List.of("", List.of(), Map.of()).contains(value);
    }

    private static Shape declaring(List<Shape> shapes, Object key) {
        return shapes.stream()
                .filter(shape -> shape.properties().containsKey(key))
                .findFirst()
                .orElse(shapes.get(0));
    }
}
