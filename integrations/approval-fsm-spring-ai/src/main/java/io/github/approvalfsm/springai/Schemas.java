package io.github.approvalfsm.springai;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Parameter;
import java.util.Map;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.ai.util.json.schema.JsonSchemaGenerator;
import org.springframework.core.ResolvableType;

/** Adds to a tool's schema what the gate must know and Spring AI leaves out. */
final class Schemas {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Schemas() {}

    static String of(ToolCallback tool) {
        String published = tool.getToolDefinition().inputSchema();
        try {
            if (tool instanceof MethodToolCallback method) {
                return withFormats(JSON.readTree(published), method).toString();
            }
            // A map takes any key, but has the same schema as a record without fields, which would ignore them all.
            if (tool instanceof FunctionToolCallback<?, ?> function
                    && Map.class.isAssignableFrom(
                            ResolvableType.forType(Internals.inputOf(function)).toClass())
                    && JSON.readTree(published) instanceof ObjectNode schema
                    && !schema.has("properties")
                    && !schema.path("additionalProperties").isObject()) {
                return schema.put("additionalProperties", true).toString();
            }
            return published;
        } catch (JsonProcessingException malformed) {
            // The gate refuses the calls of such a tool, and says why.
            return published;
        }
    }

    /** Without a parameter's {@code format}, a card would show "20261230" while an instant in 1970 ran. */
    private static JsonNode withFormats(JsonNode schema, MethodToolCallback tool) throws JsonProcessingException {
        for (Parameter parameter : Internals.methodOf(tool).getParameters()) {
            if (parameter.getType() != String.class
                    && schema.path("properties").path(parameter.getName()) instanceof ObjectNode property
                    && !property.has("properties")) {
                JsonNode whole = JSON.readTree(JsonSchemaGenerator.generateForType(parameter.getParameterizedType()));
                if (whole.has("format")) {
                    property.putIfAbsent("format", whole.get("format"));
                }
            }
        }
        return schema;
    }
}
