package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.ToolCall;
import io.github.approvalfsm.gate.ToolSignature;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.ai.util.json.JsonParser;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/** The arguments of one call, read as Spring AI will read them for the tool. */
@SuppressWarnings("removal") // JsonParser is the one way to Spring AI's own mapper that both 1.1 and 2.0 have.
final class Arguments {
    // Spring AI has no accessor for a tool's Java types.
    private static final Field METHOD = field(MethodToolCallback.class, "toolMethod");
    private static final Field INPUT_TYPE = field(FunctionToolCallback.class, "toolInputType");

    private final ToolCallback tool;
    private final String input;

    Arguments(ToolCallback tool, String input) {
        this.tool = tool;
        this.input = input;
    }

    ToolCall read() {
        ToolDefinition definition = tool.getToolDefinition();
        ToolSignature signature =
                new ToolSignature(definition.name(), parse(definition.inputSchema()), JsonParser::toJson);
        Map<?, ?> sent = parse(input);
        if (!hasJavaTypes()) {
            return signature.unconverted(sent, Map.of());
        }
        Object converted = tool instanceof MethodToolCallback
                ? convert(sent, (Method) valueOf(METHOD))
                : JsonParser.fromJson(JsonParser.toJson(sent), (Type) valueOf(INPUT_TYPE));
        return signature.converted(sent, parse(JsonParser.toJson(converted)));
    }

    /** The text is written anew, so that no escape or repeated key can mean something else to the tool. */
    String textFor(ToolCall call) {
        return JsonParser.toJson(hasJavaTypes() ? parse(input) : call.arguments());
    }

    private boolean hasJavaTypes() {
        if (tool instanceof FunctionToolCallback) {
            Class<?> type = ResolvableType.forType((Type) valueOf(INPUT_TYPE)).toClass();
            return type != Void.class && type != Object.class && !takesAnything((Type) valueOf(INPUT_TYPE));
        }
        return tool instanceof MethodToolCallback;
    }

    private static boolean takesAnything(Type type) {
        ResolvableType map = ResolvableType.forType(type).asMap();
        return map.resolve() != null && map.getGeneric(1).toClass() == Object.class;
    }

    private static Map<String, @Nullable Object> convert(Map<?, ?> sent, Method method) {
        Map<String, @Nullable Object> converted = new LinkedHashMap<>();
        for (Parameter parameter : method.getParameters()) {
            if (!ToolContext.class.isAssignableFrom(parameter.getType())) {
                converted.put(parameter.getName(), convert(sent.get(parameter.getName()), parameter));
            }
        }
        return converted;
    }

    private static @Nullable Object convert(@Nullable Object value, Parameter parameter) {
        if (value == null) {
            if (parameter.getType().isPrimitive()) {
                throw new IllegalArgumentException(parameter.getName() + " is missing");
            }
            return null;
        }
        Object converted = parameter.getParameterizedType() instanceof Class<?> type
                ? JsonParser.toTypedObject(value, type)
                : JsonParser.fromJson(JsonParser.toJson(value), parameter.getParameterizedType());
        return converted instanceof Optional<?> optional ? optional.orElse(null) : converted;
    }

    private static Map<?, ?> parse(String json) {
        if (json.isBlank()) {
            return Map.of();
        }
        if (JsonParser.fromJson(json, Object.class) instanceof Map<?, ?> map) {
            return map;
        }
        throw new IllegalArgumentException("they must be a JSON object");
    }

    private Object valueOf(Field field) {
        return Objects.requireNonNull(ReflectionUtils.getField(field, tool));
    }

    private static Field field(Class<?> owner, String name) {
        Field field = Objects.requireNonNull(
                ReflectionUtils.findField(owner, name),
                () -> "this version of Spring AI is not supported: " + owner.getSimpleName() + " has no " + name);
        ReflectionUtils.makeAccessible(field);
        return field;
    }
}
