package io.github.approvalfsm.testkit.platform;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What one value in a card must look like. */
@FunctionalInterface
public interface ValueShape {
    ValueShape ANY = (value, path) -> {};
    ValueShape STRING = that(JsonNode::isTextual, "a string");
    ValueShape FLAG = that(JsonNode::isBoolean, "true or false");

    /** Throws a {@link Misfit} that names the path if the value does not fit. */
    void check(JsonNode value, String path);

    static ValueShape that(Predicate<JsonNode> test, String expected) {
        return (value, path) -> {
            if (!test.test(value)) {
                throw new Misfit(path + " must be " + expected);
            }
        };
    }

    static ValueShape oneOf(String words) {
        List<String> allowed = List.of(words.split(" "));
        return that(value -> value.isTextual() && allowed.contains(value.asText()), "one of " + allowed);
    }

    static ValueShape range(int min, int max) {
        return that(
                value -> value.isInt() && value.asInt() >= min && value.asInt() <= max, "from " + min + " to " + max);
    }

    static ValueShape listOf(ValueShape item) {
        return that(JsonNode::isArray, "an array").and((value, path) -> {
            for (int i = 0; i < value.size(); i++) {
                item.check(value.get(i), path + "[" + i + "]");
            }
        });
    }

    static Fields object() {
        return new Fields(Map.of(), List.of());
    }

    default ValueShape and(ValueShape next) {
        return (value, path) -> {
            check(value, path);
            next.check(value, path);
        };
    }

    /** A value has another shape. Each platform has its own error for that. */
    final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Misfit(String detail) {
            super(detail, null, false, false);
        }
    }

    /** An object with these properties and no others. */
    record Fields(Map<String, ValueShape> known, List<String> required) implements ValueShape {
        /** Adds optional properties, named with spaces between. */
        public Fields may(String names, ValueShape shape) {
            Map<String, ValueShape> more = new HashMap<>(known);
            List.of(names.split(" ")).forEach(name -> more.put(name, shape));
            return new Fields(more, required);
        }

        public Fields must(String name, ValueShape shape) {
            List<String> more = new ArrayList<>(required);
            more.add(name);
            return new Fields(may(name, shape).known, more);
        }

        @Override
        public void check(JsonNode value, String path) {
            if (!value.isObject()) {
                throw new Misfit(path + " must be an object");
            }
            for (Map.Entry<String, JsonNode> property : value.properties()) {
                ValueShape shape = known.get(property.getKey());
                if (shape == null) {
                    throw new Misfit("unknown property " + property.getKey() + " in " + path);
                }
                shape.check(property.getValue(), path + "." + property.getKey());
            }
            for (String name : required) {
                if (!value.has(name)) {
                    throw new Misfit(path + " needs " + name);
                }
            }
        }
    }
}
