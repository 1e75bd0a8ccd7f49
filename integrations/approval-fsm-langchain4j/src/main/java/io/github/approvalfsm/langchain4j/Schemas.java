package io.github.approvalfsm.langchain4j;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolGate;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;

/** Writes the JSON Schema that LangChain4j publishes for a tool. */
final class Schemas {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Schemas() {}

    static ToolGate entranceOf(Gate gate, ToolSpecification specification, ToolExecutor tool) {
        Map<String, Type> parameters = new HashMap<>();
        if (tool instanceof DefaultToolExecutor annotated) {
            for (Parameter parameter : annotated.originalMethod().getParameters()) {
                parameters.put(nameOf(parameter), parameter.getParameterizedType());
            }
        }
        return gate.forTool(specification.name(), of(specification, tool)).withParameters(parameters);
    }

    private static String of(ToolSpecification specification, ToolExecutor tool) {
        if (specification.parameters() == null) {
            return "";
        }
        try {
            ObjectNode schema = (ObjectNode) JSON.readTree(ToolSpecification.builder()
                            .name(specification.name())
                            .parameters(specification.parameters())
                            .build()
                            .toJson())
                    .path("parameters");
            schema.forEach(node -> loosen(node, !(tool instanceof DefaultToolExecutor)));
            if (tool instanceof DefaultToolExecutor annotated) {
                for (Parameter parameter : annotated.originalMethod().getParameters()) {
                    restore(parameter, schema.path("properties"));
                }
            } else {
                // LangChain4j's classes for schemas have no place for a default, so its MCP client drops them.
                schema.put(Gate.DEFAULTS_UNKNOWN, true);
            }
            return schema.toString();
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("the schema of " + specification.name() + " is not JSON", e);
        }
    }

    /**
     * LangChain4j writes whatever it cannot describe as an object without properties, and its MCP client marks a map as
     * closed. Taken at their word, both would refuse valid calls. A copy of a server's schema has lost the types in
     * those places for good, whereas a method still has them.
     */
    private static void loosen(JsonNode node, boolean isCopy) {
        if (node instanceof ObjectNode schema
                && schema.path("type").asText().equals("object")
                && schema.path("properties").isEmpty()
                && !schema.path("additionalProperties").isObject()) {
            JsonNode others = schema.remove("additionalProperties");
            if (others == null) {
                schema.put(Gate.TYPE_UNKNOWN, isCopy).remove("type");
            } else if (!others.asBoolean()) {
                schema.putObject("additionalProperties").put(Gate.TYPE_UNKNOWN, isCopy);
            }
        }
        node.forEach(inner -> loosen(inner, isCopy));
    }

    /** Adds the default of a {@code @P}, which only the method tells. */
    private static void restore(Parameter parameter, JsonNode properties) throws JsonProcessingException {
        P annotation = parameter.getAnnotation(P.class);
        if (annotation != null
                && !annotation.defaultValue().equals(P.NO_DEFAULT)
                && properties.path(nameOf(parameter)) instanceof ObjectNode property) {
            String text = annotation.defaultValue();
            boolean isText = property.path("type").asText().equals("string");
            property.set("default", isText ? TextNode.valueOf(text) : JSON.readTree(text));
        }
    }

    private static String nameOf(Parameter parameter) {
        P annotation = parameter.getAnnotation(P.class);
        return annotation == null || annotation.name().isBlank() ? parameter.getName() : annotation.name();
    }
}
