package io.github.approvalfsm.gate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a tool declares, for a gate to turn a model's arguments into a {@link ToolCall}. All values are plain: strings,
 * numbers, booleans, null, lists and maps. Arguments that could mislead a person are refused with an
 * {@link IllegalArgumentException} whose message is meant for the model. Any thread may use it.
 */
public final class ToolSignature {
    private final String tool;
    private final Map<?, ?> schema;
    private final Function<Object, String> writer;

    /**
     * Describes a tool.
     *
     * @param schema the JSON Schema of its arguments, as plain values
     * @param writer writes a list or a map as JSON
     */
    public ToolSignature(String tool, Map<?, ?> schema, Function<Object, String> writer) {
        this.tool = tool;
        this.schema = schema;
        this.writer = writer;
    }

    /**
     * Reads a call of a tool that has Java types. Give the tool {@code sent}, which it will convert once more.
     *
     * @param converted what the framework makes of {@code sent} for the tool, defaults included, as plain values
     */
    public ToolCall converted(Map<?, ?> sent, Map<?, ?> converted) {
        return new ToolCall(tool, new ConversionCheck(schema).received(sent, converted), List.of(), writer);
    }

    /**
     * Reads a call of a tool that is known only by its schema, as an MCP tool is. Give the tool the call's
     * {@link ToolCall#arguments() arguments}, which include the schema's defaults.
     *
     * @param fixed values that the host adds to each call, which the schema need not declare
     */
    public ToolCall unconverted(Map<?, ?> sent, Map<?, ?> fixed) {
        Map<Object, @Nullable Object> values = new LinkedHashMap<>(new SchemaCheck(schema).complete(sent));
        values.putAll(fixed);
        List<String> leftOut = Shape.formsOf(schema, schema).stream()
                .flatMap(shape -> shape.properties().keySet().stream())
                .filter(name -> !values.containsKey(name))
                .map(Object::toString)
                .distinct()
                .toList();
        return new ToolCall(tool, values, leftOut, writer);
    }

    static String pathOf(String parent, Object key) {
        return parent.isEmpty() ? key.toString() : parent + "." + key;
    }

    static IllegalArgumentException undeclared(String parent, Object key) {
        return new IllegalArgumentException("the tool has no argument \"" + pathOf(parent, key) + "\"");
    }
}
