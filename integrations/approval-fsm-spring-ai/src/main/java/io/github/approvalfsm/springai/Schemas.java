package io.github.approvalfsm.springai;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Objects;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.ai.util.json.schema.JsonSchemaGenerator;
import org.springframework.util.ReflectionUtils;

/**
 * Puts back the {@code format} that Spring AI strips from a {@code @Tool} method's parameters. Without it the gate cannot
 * tell a date from a text, and would show "20261230" while an instant in 1970 ran. Only a private field has the method.
 */
final class Schemas {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Schemas() {}

    static Field methodField() {
        Field field = ReflectionUtils.findField(MethodToolCallback.class, "toolMethod", Method.class);
        if (field == null || !field.trySetAccessible()) {
            throw new IllegalStateException(
                    "this version of Spring AI is not supported: the gate cannot read MethodToolCallback.toolMethod");
        }
        return field;
    }

    static String of(ToolCallback tool) {
        String published = tool.getToolDefinition().inputSchema();
        if (!(tool instanceof MethodToolCallback)) {
            return published;
        }
        Method method = (Method) Objects.requireNonNull(ReflectionUtils.getField(methodField(), tool));
        try {
            JsonNode schema = JSON.readTree(published);
            for (Parameter parameter : method.getParameters()) {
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
