package io.github.approvalfsm.agentscope;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.ToolCallParam;
import io.agentscope.core.tool.mcp.McpTool;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parts a call's input into what the model wrote and the preset parameters that AgentScope has merged over that. */
final class Arguments {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final ToolCallParam param;
    private final Map<String, @Nullable Object> fromModel = new LinkedHashMap<>();
    private final Map<String, @Nullable Object> presets = new LinkedHashMap<>();

    Arguments(AgentTool tool, ToolCallParam param) {
        this.param = param;
        if (tool instanceof McpTool mcp && mcp.getPresetArguments() != null) {
            presets.putAll(mcp.getPresetArguments());
        }
        presets.putAll(param.getInput());
        presets.replaceAll((name, value) -> shown(value));
        // Where the model wrote a preset's name, the gate must see the value that runs, which is the preset's.
        for (String name : written().keySet()) {
            if (param.getInput().containsKey(name)) {
                fromModel.put(name, presets.remove(name));
            }
        }
    }

    static String toJson(@Nullable Map<String, ?> values) {
        return JSON.valueToTree(values == null ? Map.of() : values).toString();
    }

    String fromModel() {
        return toJson(fromModel);
    }

    Map<String, @Nullable Object> presets() {
        return presets;
    }

    /** Returns the call with the arguments that the gate let through in place of the model's. */
    ToolCallParam paramWith(String passed) {
        if (passed.equals(fromModel())) {
            return param;
        }
        Map<String, Object> input = new HashMap<>();
        try {
            JSON.readerForUpdating(input).readValue(passed);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("the gate passes only JSON objects", e);
        }
        Map<String, Object> written = written();
        param.getInput().forEach((name, value) -> {
            if (!written.containsKey(name) || !Objects.equals(value, written.get(name))) {
                input.put(name, value);
            }
        });
        return ToolCallParam.builder(param).input(input).build();
    }

    private Map<String, Object> written() {
        return param.getToolUseBlock() == null
                ? param.getInput()
                : param.getToolUseBlock().getInput();
    }

    /** A preset may be any object, such as a client, whose insides belong on no card. */
    private static @Nullable Object shown(@Nullable Object value) {
        return value == null
                        || Stream.of(String.class, Number.class, Boolean.class, Enum.class, Map.class, Collection.class)
                                .anyMatch(type -> type.isInstance(value))
                ? value
                : "(" + value.getClass().getSimpleName() + ")";
    }
}
