package io.github.approvalfsm.springai;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolGate;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.core.ResolvableType;

/** Tells the gate a tool's schema, and the Java types behind it, of which Spring AI leaves much out. */
final class Schemas {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private Schemas() {}

    static ToolGate entranceOf(Gate gate, ToolCallback tool) {
        String name = tool.getToolDefinition().name();
        String schema = tool.getToolDefinition().inputSchema();
        if (tool instanceof MethodToolCallback method) {
            return gate.forTool(name, mended(schema, Schemas::pointRecursionAtItsParameter))
                    .withParameters(Stream.of(Internals.methodOf(method).getParameters())
                            .collect(Collectors.toMap(Parameter::getName, Parameter::getParameterizedType)));
        }
        if (tool instanceof FunctionToolCallback<?, ?> function) {
            Type input = Internals.inputOf(function);
            boolean isMap =
                    Map.class.isAssignableFrom(ResolvableType.forType(input).toClass());
            return gate.forTool(name, isMap ? mended(schema, Schemas::open) : schema)
                    .withInput(input);
        }
        return gate.forTool(name, schema);
    }

    /** A map takes any key, but has the same schema as a record without fields, which would ignore them all. */
    private static void open(ObjectNode schema) {
        if (!schema.has("properties") && !schema.path("additionalProperties").isObject()) {
            schema.put("additionalProperties", true);
        }
    }

    /** Spring AI writes each parameter's schema alone, so "#" in it means the parameter and not the whole call. */
    private static void pointRecursionAtItsParameter(ObjectNode schema) {
        for (var parameter : schema.path("properties").properties()) {
            for (JsonNode node : parameter.getValue().findParents("$ref")) {
                if (node.path("$ref").asText().equals("#")) {
                    ((ObjectNode) node).put("$ref", "#/properties/" + parameter.getKey());
                }
            }
        }
    }

    private static String mended(String published, Consumer<ObjectNode> change) {
        try {
            if (JSON.readTree(published) instanceof ObjectNode schema) {
                change.accept(schema);
                return schema.toString();
            }
            return published;
        } catch (JsonProcessingException malformed) {
            // The gate refuses the calls of such a tool, and says why.
            return published;
        }
    }
}
