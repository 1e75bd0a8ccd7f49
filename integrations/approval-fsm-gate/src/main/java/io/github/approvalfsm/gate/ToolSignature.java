package io.github.approvalfsm.gate;

import java.util.Map;
import java.util.function.Function;

/** Serves the gates that do not use {@link Gate#forTool} yet. */
public record ToolSignature(String tool, Map<?, ?> schema, Function<Object, String> writer) {
    /** Reads a call by the schema. */
    public ToolCall converted(Map<?, ?> sent, Map<?, ?> converted) {
        return unconverted(sent, Map.of());
    }

    /** Reads a call by the schema. */
    public ToolCall unconverted(Map<?, ?> sent, Map<?, ?> fixed) {
        return ToolCall.of(tool, writer.apply(schema), writer.apply(sent));
    }
}
