package io.github.approvalfsm.gate;

import io.github.approvalfsm.model.ApprovalRequest;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One call of a tool, with the values that the tool will get after conversions and defaults. It is immutable. */
public final class ToolCall {
    /** Enough for any {@code double}. A number with a larger exponent keeps it, since its zeros could fill the heap. */
    private static final int MOST_PLAIN_DIGITS = 400;

    private final String tool;
    private final Map<String, @Nullable Object> arguments;
    private final Map<String, String> texts = new LinkedHashMap<>();
    private final List<String> leftOut;

    ToolCall(String tool, Map<?, ?> values, List<String> leftOut, Function<Object, String> writer) {
        this.tool = tool;
        this.leftOut = leftOut;
        arguments = frozenMap(values, UnaryOperator.identity());
        arguments.forEach((name, value) -> texts.put(name, textOf(value, writer)));
    }

    /** Returns the tool's name, as the model sees it. */
    public String tool() {
        return tool;
    }

    /** Returns the values by name. Each is a string, a number, a boolean, null, or a list or map of those. */
    public Map<String, @Nullable Object> arguments() {
        return arguments;
    }

    /**
     * Returns one value as the request holds it: a string as it is, and anything else as JSON. It is the empty string
     * if the call has no such argument.
     */
    public String argument(String name) {
        return texts.getOrDefault(name, "");
    }

    @Override
    public String toString() {
        return "ToolCall[" + tool + "]";
    }

    boolean repeats(ToolCall other) {
        return tool.equals(other.tool) && arguments.equals(other.arguments);
    }

    ApprovalRequest.Builder toRequest() {
        ApprovalRequest.Builder request = ApprovalRequest.builder(tool);
        texts.forEach(request::argument);
        return leftOut.isEmpty()
                ? request
                : request.details("Left to the tool's defaults: " + String.join(", ", leftOut));
    }

    private static String textOf(@Nullable Object value, Function<Object, String> writer) {
        Object readable = frozen(value, ToolCall::withoutExponent);
        if (readable instanceof Map || readable instanceof List) {
            return writer.apply(readable);
        }
        return readable instanceof BigDecimal number && isPlain(number)
                ? number.toPlainString()
                : String.valueOf(readable);
    }

    private static Map<String, @Nullable Object> frozenMap(Map<?, ?> values, UnaryOperator<Number> numbers) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        values.forEach((name, value) -> copy.put(String.valueOf(name), frozen(value, numbers)));
        return Collections.unmodifiableMap(copy);
    }

    private static @Nullable Object frozen(@Nullable Object value, UnaryOperator<Number> numbers) {
        if (value instanceof Map<?, ?> map) {
            return frozenMap(map, numbers);
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>();
            list.forEach(item -> copy.add(frozen(item, numbers)));
            return Collections.unmodifiableList(copy);
        }
        return value instanceof Number number ? numbers.apply(number) : value;
    }

    /** A person reads 15000000 more surely than 1.5E7. */
    private static Number withoutExponent(Number value) {
        BigDecimal number = Shape.decimal(value);
        return number.scale() < 0 && isPlain(number) ? number.setScale(0) : number;
    }

    private static boolean isPlain(BigDecimal number) {
        return Math.abs((long) number.scale()) <= MOST_PLAIN_DIGITS;
    }
}
