package io.github.approvalfsm.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the arguments of one call by the tool's schema. It refuses what a person and the tool could understand
 * differently, such as a key that the tool would ignore or a number that it would round. Limits that mislead nobody,
 * such as {@code maximum} and {@code pattern}, are left to the tool.
 */
final class ArgumentReader {
    /** Nested alternatives multiply, and the model chooses how deep they nest. */
    private static final int MOST_STEPS = 500_000;

    /** Describing why a form does not fit takes about this many times the work of reading a value. */
    private static final int STEPS_OF_A_MISFIT = 20;

    /** A refusal has no room for more, so the rest of a list or an object is not read. */
    private static final int MOST_FAULTS = 100;

    private static final int MOST_DEPTH = 64;
    private static final int QUOTED_KEY_LENGTH = 80;
    private static final Pattern NUMBER = Pattern.compile("\\s*+[+-]?[\\d.]++([eE][+-]?\\d++)?\\s*+");
    private static final Pattern TRUTH = Pattern.compile("(?i)true|false|yes|no|on|off|[tfyn]");

    // The weights of faults. A wrong type or a wrong tag, such as "kind", shows that another form was meant.
    private static final int WRONG_DETAIL = 1;
    private static final int WRONG_TAG = 1_000;
    private static final int WRONG_TYPE = 1_000_000;

    private final JsonNode schema;
    private final Set<String> presets;
    private int steps;
    private int depth;

    /** The host supplies the top-level arguments named in {@code presets}, so they are never missing. */
    ArgumentReader(JsonNode schema, Set<String> presets) {
        this.schema = schema;
        this.presets = presets;
    }

    /** Returns a reading without faults, or throws {@link IllegalArgumentException} with a message for the model. */
    Reading read(String json, DeclaredType input) {
        JsonNode sent = Json.parse(json.isBlank() ? "{}" : json)
                .map(value -> value.isTextual() ? Json.parse(value.asText()).orElse(value) : value)
                .filter(JsonNode::isObject)
                .orElseThrow(() -> new IllegalArgumentException("they must be one well-formed JSON object"));
        // Some models write {"":{}} when they have nothing to pass.
        if (sent.size() == 1 && sent.path("").isObject() && sent.path("").isEmpty()) {
            sent = sent.path("");
        }
        Reading reading = read(sent, List.of(schema), input, "");
        if (!reading.faults.isEmpty()) {
            throw new IllegalArgumentException(String.join("; ", reading.faults));
        }
        return reading;
    }

    private Reading read(JsonNode sent, List<JsonNode> schemas, DeclaredType type, String path) {
        List<Shape> shapes = formsOf(schemas);
        if (!type.isAny() && !path.isEmpty() && shapes.stream().allMatch(Shape::saysNothing)) {
            Optional<JsonNode> implied = type.schema();
            if (implied.isEmpty()) {
                return Reading.of(sent)
                        .fault(
                                path
                                        + " cannot be checked, because neither the schema nor its Java class tells how it is"
                                        + " read. The tool needs a record there",
                                WRONG_DETAIL);
            }
            shapes = formsOf(List.of(implied.get()));
        }
        List<Reading> readings = new ArrayList<>();
        for (Shape shape : shapes) {
            depth++;
            Reading reading = readAs(shape, sent, type, path);
            depth--;
            if (reading.faults.isEmpty() && !reading.isConverted && reading.extra.isEmpty()) {
                return reading;
            }
            steps += reading.faults.isEmpty() ? 0 : STEPS_OF_A_MISFIT;
            readings.add(reading);
        }
        return closest(readings, path);
    }

    private List<Shape> formsOf(List<JsonNode> schemas) {
        List<Shape> shapes = Shape.formsOf(schemas, schema);
        steps += shapes.size();
        if (steps > MOST_STEPS || depth > MOST_DEPTH) {
            throw new IllegalArgumentException("they are too large or too deeply nested to check");
        }
        return shapes;
    }

    /** The faults of a form that the model did not mean would steer it the wrong way, so only the closest are told. */
    private static Reading closest(List<Reading> readings, String path) {
        int least = readings.stream().mapToInt(each -> each.distance).min().orElseThrow();
        List<Reading> closest =
                readings.stream().filter(each -> each.distance == least).toList();
        List<String> complaints = closest.stream()
                .map(each -> Refusal.cut(String.join("; ", each.faults), Refusal.PROBLEM_LENGTH))
                .distinct()
                .toList();
        if (complaints.size() == 1) {
            return closest.get(0);
        }
        return Reading.of(closest.get(0).value)
                .fault(nameOf(path) + " fits none of its forms: (" + String.join(") or (", complaints) + ")", least);
    }

    private Reading readAs(Shape shape, JsonNode sent, DeclaredType type, String path) {
        if ((shape.isTime() || type.isTime())
                && !shape.takes("integer")
                && NUMBER.matcher(sent.asText()).matches()) {
            return Reading.of(sent).fault(path + " must be written in ISO 8601, not as a number", WRONG_DETAIL);
        }
        boolean fits = shape.takes(typeOf(sent));
        JsonNode value = fits ? sent : converted(sent);
        if (!shape.takes(typeOf(value))) {
            String types = String.join(" or ", shape.types()).replace("number or integer", "number");
            return Reading.of(sent).fault(nameOf(path) + " must be of type " + types, WRONG_TYPE);
        }
        Reading reading = switch (value.getNodeType()) {
            case OBJECT -> readObject(shape, value, type, path);
            case ARRAY -> readArray(shape, value, type.ofItems(), path);
            case NUMBER -> readNumber(shape, value, path);
            default -> Reading.of(value);
        };
        reading.isConverted |= !fits;
        if (reading.faults.isEmpty() && type.changes(value)) {
            reading.fault(path + " is too large or too exact for the tool", WRONG_DETAIL);
        }
        if (shape.hasLostItsType() && !isPlainText(value)) {
            reading.unchecked.add(withoutIndexes(path));
        }
        shape.choices()
                .filter(choices -> choices.stream().noneMatch(choice -> same(choice, value)))
                .ifPresent(choices -> reading.fault(nameOf(path) + " must be one of " + choices, WRONG_DETAIL));
        return reading;
    }

    /** A lenient parser makes a number or a boolean of some text, and an enum's constant of its position. */
    private static boolean isPlainText(JsonNode value) {
        String text = value.asText();
        return value.isTextual()
                && text.equals(text.strip())
                && !NUMBER.matcher(text).matches()
                && !TRUTH.matcher(text).matches()
                && Json.parse(text).isEmpty();
    }

    /** Returns the same value as another type, where that loses nothing. */
    private static JsonNode converted(JsonNode sent) {
        if (sent.isTextual()) {
            return Json.parse(sent.asText()).orElse(sent);
        }
        return sent.isIntegralNumber() || sent.isBoolean() ? TextNode.valueOf(sent.asText()) : sent;
    }

    private Reading readObject(Shape shape, JsonNode sent, DeclaredType type, String path) {
        ObjectNode value = Json.MAPPER.createObjectNode();
        ObjectNode withDefaults = Json.MAPPER.createObjectNode();
        Reading reading = new Reading(value, withDefaults);
        Set<String> keys = shape.keys();
        List<String> required = shape.required();
        boolean takesAnyKey = shape.takesAnyKey(path.isEmpty());
        List<String> undeclared = new ArrayList<>();
        for (var field : sent.properties()) {
            if (reading.faults.size() >= MOST_FAULTS) {
                break;
            }
            String key = field.getKey();
            if (!takesAnyKey && !keys.contains(key)) {
                // Some parsers ignore letter case, and would take "Force" for the "force" that a rule has just read.
                if (!shape.takesExtraKeys() || keys.stream().anyMatch(key::equalsIgnoreCase)) {
                    undeclared.add('"' + pathOf(path, key) + '"');
                    continue;
                }
                reading.extra.add(withoutIndexes(pathOf(path, key)));
            }
            type.ofKeys().ifPresent(keyType -> checkKey(key, keyType, path, reading));
            List<JsonNode> schemas = shape.schemasOfKey(key);
            Reading inner = field.getValue().isNull() && !required.contains(key)
                    ? readOptionalNull(schemas, type.at(key), pathOf(path, key))
                    : read(field.getValue(), schemas, type.at(key), pathOf(path, key));
            value.set(key, inner.value);
            withDefaults.set(key, inner.withDefaults);
            reading.include(inner, !inner.faults.isEmpty() && isTag(schemas) ? WRONG_TAG : WRONG_DETAIL);
        }
        if (!undeclared.isEmpty()) {
            String valid = keys.isEmpty() ? "it takes none there" : "the valid keys are " + String.join(", ", keys);
            reading.fault(
                    "the tool has no argument " + String.join(" or ", undeclared) + " (" + valid + ")",
                    undeclared.size() * WRONG_DETAIL);
        }
        for (String key : keys) {
            if (sent.has(key) || (path.isEmpty() && presets.contains(key))) {
                continue;
            }
            if (required.contains(key)) {
                reading.fault(pathOf(path, key) + " is required", WRONG_DETAIL);
            }
            Optional<JsonNode> defaultValue = defaultOf(shape.schemasOfKey(key));
            String name = withoutIndexes(pathOf(path, key));
            if (defaultValue.isPresent()) {
                withDefaults.set(key, defaultValue.get());
            } else if (hasUnknownDefault(type.at(key))) {
                reading.unset.add(name);
            }
            reading.leftOut.put(name, defaultValue);
        }
        return reading;
    }

    /** Models write null for an optional argument. That is unclear only where a tool might apply a default. */
    private Reading readOptionalNull(List<JsonNode> schemas, DeclaredType type, String path) {
        Reading reading = Reading.of(NullNode.getInstance());
        boolean isValid = formsOf(schemas).stream().anyMatch(form -> form.takes("null"));
        if (!isValid && defaultOf(schemas).isPresent()) {
            return reading.fault(path + " must not be null; give it a value, or leave it out", WRONG_TYPE);
        }
        if (type.isPrimitive() || (!isValid && hasUnknownDefault(type))) {
            reading.unset.add(withoutIndexes(path));
        }
        return reading;
    }

    /** A primitive that is left out is never empty, as a rule would read it, but zero, false or its class's own default. */
    private boolean hasUnknownDefault(DeclaredType type) {
        return type.isPrimitive() || schema.path(Gate.DEFAULTS_UNKNOWN).asBoolean();
    }

    /** A key stays as it was written, so it must be the one spelling of its number or constant. */
    private void checkKey(String key, DeclaredType type, String path, Reading map) {
        String name = "the key " + pathOf(path, key);
        Reading parsed = read(TextNode.valueOf(key), List.of(), type, name);
        if (parsed.faults.isEmpty() && !parsed.withDefaults.asText().equals(key)) {
            parsed.fault(name + " must be written as " + parsed.withDefaults, WRONG_DETAIL);
        }
        map.include(parsed, WRONG_DETAIL);
    }

    private Reading readArray(Shape shape, JsonNode sent, DeclaredType items, String path) {
        ArrayNode value = Json.MAPPER.createArrayNode();
        ArrayNode withDefaults = Json.MAPPER.createArrayNode();
        Reading reading = new Reading(value, withDefaults);
        for (int i = 0; i < sent.size() && reading.faults.size() < MOST_FAULTS; i++) {
            Reading inner = read(sent.get(i), shape.schemasOfItem(i), items, path + "[" + i + "]");
            value.add(inner.value);
            withDefaults.add(inner.withDefaults);
            reading.include(inner, WRONG_DETAIL);
        }
        return reading;
    }

    /** Most parsers read a fraction, and any value of the type "number", as a {@code double}, so it must survive that. */
    private static Reading readNumber(Shape shape, JsonNode sent, String path) {
        boolean isDeclaredNumber = shape.takes("number") && !shape.takes("string");
        if (sent.isInt() || (sent.isIntegralNumber() && !isDeclaredNumber)) {
            return Reading.of(sent);
        }
        if (!survivesAsDouble(sent)) {
            return Reading.of(sent).fault(path + " has more digits than the tool would keep", WRONG_DETAIL);
        }
        BigDecimal number = sent.decimalValue().stripTrailingZeros();
        // A rule against 22 must also stop 22.0, so rules read the shortest spelling.
        JsonNode shortest = Json.parse(number.toPlainString()).orElseThrow();
        JsonNode fraction = number.signum() == 0 ? DecimalNode.valueOf(new BigDecimal("0.0")) : sent;
        return new Reading(shape.takes("number") ? fraction : shortest, shortest);
    }

    private static boolean survivesAsDouble(JsonNode sent) {
        if (Double.isInfinite(sent.doubleValue())) {
            return false;
        }
        BigDecimal number = sent.decimalValue().stripTrailingZeros();
        BigDecimal parsed = new BigDecimal(sent.doubleValue(), new MathContext(number.precision()));
        return parsed.compareTo(number) == 0;
    }

    private Optional<JsonNode> defaultOf(List<JsonNode> schemas) {
        return formsOf(schemas).stream()
                .flatMap(shape -> shape.defaultValue().stream())
                .findFirst();
    }

    private boolean isTag(List<JsonNode> schemas) {
        return formsOf(schemas).stream()
                .allMatch(shape ->
                        shape.choices().filter(choices -> choices.size() == 1).isPresent());
    }

    private static String typeOf(JsonNode value) {
        boolean isWhole = value.isIntegralNumber()
                || (value.isNumber()
                        && Double.isFinite(value.doubleValue())
                        && value.decimalValue().stripTrailingZeros().scale() <= 0);
        return isWhole ? "integer" : value.getNodeType().name().toLowerCase(Locale.ROOT);
    }

    private static boolean same(JsonNode choice, JsonNode value) {
        return (choice.isNumber() && value.isNumber())
                ? choice.decimalValue().compareTo(value.decimalValue()) == 0
                : choice.equals(value);
    }

    private static String withoutIndexes(String path) {
        return path.replaceAll("\\[\\d+]", "[]");
    }

    static String pathOf(String parent, String key) {
        String name = key.isEmpty() ? "''" : Refusal.cut(key, QUOTED_KEY_LENGTH);
        return parent.isEmpty() ? name : parent + "." + name;
    }

    private static String nameOf(String path) {
        return path.isEmpty() ? "the call" : path;
    }
}
