package io.github.approvalfsm.agentscope;

import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.ToolCallParam;
import io.agentscope.core.tool.ToolParam;
import io.agentscope.core.tool.mcp.McpTool;
import io.agentscope.core.util.JsonCodec;
import io.agentscope.core.util.JsonUtils;
import io.github.approvalfsm.gate.ToolCall;
import io.github.approvalfsm.gate.ToolSignature;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, read as AgentScope will read them for the tool. */
final class Arguments {
    private final JsonCodec json = JsonUtils.getJsonCodec();
    private final AgentTool tool;
    private final ToolCallParam param;
    private final Map<String, @Nullable Object> fromModel = new LinkedHashMap<>();

    /** The host's preset parameters, which AgentScope has merged into the input and left out of the schema. */
    private final Map<String, @Nullable Object> presets = new LinkedHashMap<>();

    Arguments(AgentTool tool, ToolCallParam param) {
        this.tool = tool;
        this.param = param;
        Map<String, Object> input = param.getInput();
        Map<String, Object> written = param.getToolUseBlock() == null
                ? input
                : param.getToolUseBlock().getInput();
        written.keySet().stream().filter(input::containsKey).forEach(name -> fromModel.put(name, input.get(name)));
        if (tool instanceof McpTool mcp && mcp.getPresetArguments() != null) {
            presets.putAll(mcp.getPresetArguments());
        }
        presets.putAll(input);
        presets.keySet().removeAll(fromModel.keySet());
    }

    String sent() {
        String content =
                param.getToolUseBlock() == null ? null : param.getToolUseBlock().getContent();
        return Objects.requireNonNullElseGet(content, fromModel::toString);
    }

    ToolCall read() {
        ToolSignature signature = new ToolSignature(tool.getName(), plain(tool.getParameters()), json::toJson);
        Method method = Internals.methodOf(tool);
        if (method != null) {
            return signature.converted(fromModel, plain(convert(method)));
        }
        Map<String, @Nullable Object> shown = new LinkedHashMap<>(presets);
        shown.replaceAll((name, value) -> isData(value) ? value : describe(value));
        return signature.unconverted(fromModel, plain(shown));
    }

    ToolCallParam paramFor(ToolCall call) {
        if (Internals.methodOf(tool) != null) {
            return param;
        }
        Map<String, Object> input = plain(call.arguments());
        input.putAll(presets);
        return ToolCallParam.builder(param).input(input).build();
    }

    private Map<String, @Nullable Object> convert(Method method) {
        Map<String, @Nullable Object> converted = new LinkedHashMap<>();
        for (Parameter parameter : method.getParameters()) {
            ToolParam annotation = parameter.getAnnotation(ToolParam.class);
            String name = annotation == null || annotation.name().isEmpty() ? parameter.getName() : annotation.name();
            Object value = param.getInput().get(name);
            if (value != null) {
                converted.put(
                        name,
                        isData(value) ? json.convertValue(value, parameter.getParameterizedType()) : describe(value));
            } else if (parameter.getType().isPrimitive()) {
                throw new IllegalArgumentException(name + " is missing");
            }
        }
        return converted;
    }

    /** A preset may be any object, such as a client, whose insides belong on no card. */
    private static boolean isData(@Nullable Object value) {
        return value == null
                || Stream.of(String.class, Number.class, Boolean.class, Enum.class, Map.class, Collection.class)
                        .anyMatch(type -> type.isInstance(value));
    }

    private static String describe(@Nullable Object value) {
        return "(" + Objects.requireNonNull(value).getClass().getSimpleName() + ")";
    }

    @SuppressWarnings("unchecked")
    private Map<String, Object> plain(@Nullable Map<String, ?> values) {
        return json.fromJson(values == null ? "{}" : json.toJson(values), LinkedHashMap.class);
    }
}
