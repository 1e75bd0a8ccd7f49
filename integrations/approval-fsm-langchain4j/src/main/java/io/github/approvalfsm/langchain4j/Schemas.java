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
import java.lang.reflect.Parameter;
import java.util.Map;

/** Writes the JSON Schema that LangChain4j publishes for a tool. */
final class Schemas {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Schemas() {}

    static String of(ToolSpecification specification, ToolExecutor tool) {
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
            schema.forEach(Schemas::loosen);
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
     * closed. Taken at their word, both would refuse valid calls.
     */
    private static void loosen(JsonNode node) {
        if (node instanceof ObjectNode schema
                && schema.path("type").asText().equals("object")
                && schema.path("properties").isEmpty()
                && !schema.path("additionalProperties").isObject()) {
            boolean isMap = schema.remove("additionalProperties") != null;
            if (!isMap) {
                schema.remove("type");
            }
        }
        node.forEach(Schemas::loosen);
    }

    /** Adds what only the method tells: that a parameter is a map, and the default of its {@code @P}. */
    private static void restore(Parameter parameter, JsonNode properties) throws JsonProcessingException {
        P annotation = parameter.getAnnotation(P.class);
        String name = annotation == null || annotation.name().isBlank() ? parameter.getName() : annotation.name();
        if (!(properties.path(name) instanceof ObjectNode property)) {
            return;
        }
        if (Map.class.isAssignableFrom(parameter.getType())) {
            property.put("type", "object");
        }
        if (annotation != null && !annotation.defaultValue().equals(P.NO_DEFAULT)) {
            String text = annotation.defaultValue();
            boolean isText = property.path("type").asText().equals("string");
            property.set("default", isText ? TextNode.valueOf(text) : JSON.readTree(text));
        }
    }
}
