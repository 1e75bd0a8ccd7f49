package io.github.approvalfsm.springai;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Parameter;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.ai.util.json.schema.JsonSchemaGenerator;

/**
 * Puts back the {@code format} that Spring AI strips from a {@code @Tool} method's parameters. Without it the gate cannot
 * tell a date from a text, and would show "20261230" while an instant in 1970 ran.
 */
final class Schemas {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Schemas() {}

    static String of(ToolCallback tool) {
        String published = tool.getToolDefinition().inputSchema();
        if (!(tool instanceof MethodToolCallback callback)) {
            return published;
        }
        try {
            JsonNode schema = JSON.readTree(published);
            for (Parameter parameter : Internals.methodOf(callback).getParameters()) {
                if (parameter.getType() != String.class
                        && schema.path("properties").path(parameter.getName()) instanceof ObjectNode property
                        && !property.has("properties")) {
                    JsonNode whole =
                            JSON.readTree(JsonSchemaGenerator.generateForType(parameter.getParameterizedType()));
                    if (whole.has("format")) {
                        property.putIfAbsent("format", whole.get("format"));
                    }
                }
            }
            return schema.toString();
        } catch (JsonProcessingException malformed) {
            // The gate refuses the calls of such a tool, and says why.
            return published;
        }
    }
}
