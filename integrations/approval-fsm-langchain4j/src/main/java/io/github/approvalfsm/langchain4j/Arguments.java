package io.github.approvalfsm.langchain4j;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.internal.Json;
import dev.langchain4j.internal.JsonSchemaElementUtils;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.invocation.LangChain4jManaged;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.approvalfsm.gate.ToolCall;
import io.github.approvalfsm.gate.ToolSignature;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, read as LangChain4j will read them for the tool. */
record Arguments(
        ToolSpecification specification, ToolExecutor tool, ToolExecutionRequest request, InvocationContext context) {
    /** LangChain4j's own conversions and defaults. It has no public way to apply them without running the tool. */
    private static final Method PREPARE = findPrepare();

    String sent() {
        return Objects.requireNonNullElse(request.arguments(), "");
    }

    ToolCall read() {
        Map<?, ?> schema = specification.parameters() == null
                ? Map.of()
                : (Map<?, ?>) loosened(JsonSchemaElementUtils.toMap(specification.parameters()));
        ToolSignature signature = new ToolSignature(specification.name(), schema, Json::toJson);
        Map<?, ?> sent = parse(sent());
        if (tool instanceof DefaultToolExecutor annotated) {
            return signature.converted(sent, parse(Json.toJson(convert(sent, annotated.originalMethod()))));
        }
        // The host may offer less than an MCP server takes, so the call must fit both schemas.
        ToolCall offered = signature.unconverted(sent, Map.of());
        if (!McpSchemas.isMcp(tool)) {
            return offered;
        }
        Map<?, ?> original = McpSchemas.fetch(tool, specification.name(), Parameters.withoutRun(context));
        return new ToolSignature(
                        specification.name(), original == null ? (Map<?, ?>) closed(schema) : original, Json::toJson)
                .unconverted(sent, Map.of());
    }

    /** The text is written anew, so that no escape or repeated key can mean something else to the tool. */
    ToolExecutionRequest requestFor(ToolCall call) {
        Map<?, ?> values = tool instanceof DefaultToolExecutor ? parse(sent()) : call.arguments();
        return request.toBuilder().arguments(Json.toJson(values)).build();
    }

    private Map<String, @Nullable Object> convert(Map<?, ?> sent, Method method) {
        Object[] values;
        try {
            values = (Object[]) PREPARE.invoke(null, method, specification.name(), sent, context);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        Map<String, @Nullable Object> converted = new LinkedHashMap<>();
        Parameter[] parameters = method.getParameters();
        for (int i = 0; i < parameters.length; i++) {
            P annotation = parameters[i].getAnnotation(P.class);
            String name =
                    annotation == null || annotation.name().isBlank() ? parameters[i].getName() : annotation.name();
            if (!isInjected(parameters[i])) {
                converted.put(name, values[i] instanceof Optional<?> optional ? optional.orElse(null) : values[i]);
            }
        }
        return converted;
    }

    private static boolean isInjected(Parameter parameter) {
        return parameter.isAnnotationPresent(ToolMemoryId.class)
                || Stream.of(InvocationParameters.class, InvocationContext.class, LangChain4jManaged.class)
                        .anyMatch(type -> type.isAssignableFrom(parameter.getType()));
    }

    /** The MCP client turns a schema that names no type into an object without properties, so that says nothing. */
    private static Object loosened(Object schema) {
        if (schema instanceof List<?> list) {
            return list.stream().map(Arguments::loosened).toList();
        }
        if (!(schema instanceof Map<?, ?> keywords)) {
            return schema;
        }
        Map<Object, Object> copy = new LinkedHashMap<>();
        keywords.forEach((key, value) -> copy.put(key, loosened(value)));
        if (Map.of().equals(keywords.get("properties"))) {
            copy.remove("type", "object");
        }
        return copy;
    }

    /** Where the MCP client may have dropped the declared keys, no key can be told from one that the server ignores. */
    private static Object closed(Object schema) {
        if (schema instanceof List<?> list) {
            return list.stream().map(Arguments::closed).toList();
        }
        if (!(schema instanceof Map<?, ?> keywords)) {
            return schema;
        }
        if (keywords.isEmpty() || Map.of().equals(keywords.get("properties"))) {
            return Map.of("type", List.of("object", "string", "number", "boolean"), "additionalProperties", false);
        }
        Map<Object, Object> copy = new LinkedHashMap<>();
        keywords.forEach((key, value) -> copy.put(key, closed(value)));
        return copy;
    }

    private static Map<?, ?> parse(String json) {
        if (json.isBlank()) {
            return Map.of();
        }
        if (Json.fromJson(json, Object.class) instanceof Map<?, ?> map) {
            return map;
        }
        throw new IllegalArgumentException("they must be a JSON object");
    }

    private static Method findPrepare() {
        try {
            Method method = DefaultToolExecutor.class.getDeclaredMethod(
                    "prepareArguments", Method.class, String.class, Map.class, InvocationContext.class);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("this version of LangChain4j is not supported", e);
        }
    }
}
