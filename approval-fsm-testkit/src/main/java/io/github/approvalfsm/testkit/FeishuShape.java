package io.github.approvalfsm.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What one value in a card must look like. */
@FunctionalInterface
interface FeishuShape {
    FeishuShape ANY = (value, path) -> {};
    FeishuShape STRING = that(JsonNode::isTextual, "a string");
    FeishuShape FLAG = that(JsonNode::isBoolean, "true or false");

    /** Throws a {@link FeishuRefusal} that names the path if the value does not fit. */
    void check(JsonNode value, String path);

    static FeishuShape that(Predicate<JsonNode> test, String expected) {
        return (value, path) -> {
            if (!test.test(value)) {
                throw FeishuRefusal.badCard(path + " must be " + expected);
            }
        };
    }

    static FeishuShape oneOf(String words) {
        List<String> allowed = List.of(words.split(" "));
        return that(value -> value.isTextual() && allowed.contains(value.asText()), "one of " + allowed);
    }

    static FeishuShape range(int min, int max) {
        return that(
                value -> value.isInt() && value.asInt() >= min && value.asInt() <= max, "from " + min + " to " + max);
    }

    static FeishuShape listOf(FeishuShape item) {
        return that(JsonNode::isArray, "an array").and((value, path) -> {
            for (int i = 0; i < value.size(); i++) {
                item.check(value.get(i), path + "[" + i + "]");
            }
        });
    }

    static Fields object() {
        return new Fields(Map.of(), List.of());
    }

    default FeishuShape and(FeishuShape next) {
        return (value, path) -> {
            check(value, path);
            next.check(value, path);
        };
    }

    /** An object with these properties and no others. */
    record Fields(Map<String, FeishuShape> known, List<String> required) implements FeishuShape {
        /** Adds optional properties, named with spaces between. */
        Fields may(String names, FeishuShape shape) {
            Map<String, FeishuShape> more = new HashMap<>(known);
            List.of(names.split(" ")).forEach(name -> more.put(name, shape));
            return new Fields(more, required);
        }

        Fields must(String name, FeishuShape shape) {
            List<String> more = new ArrayList<>(required);
            more.add(name);
            return new Fields(may(name, shape).known, more);
        }

        @Override
        public void check(JsonNode value, String path) {
            if (!value.isObject()) {
                throw FeishuRefusal.badCard(path + " must be an object");
            }
            for (Map.Entry<String, JsonNode> property : value.properties()) {
                FeishuShape shape = known.get(property.getKey());
                if (shape == null) {
                    throw FeishuRefusal.badCard("unknown property " + property.getKey() + " in " + path);
                }
                shape.check(property.getValue(), path + "." + property.getKey());
            }
            for (String name : required) {
                if (!value.has(name)) {
                    throw FeishuRefusal.badCard(path + " needs " + name);
                }
            }
        }
    }
}
