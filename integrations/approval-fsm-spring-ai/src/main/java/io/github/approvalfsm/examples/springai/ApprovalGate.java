package io.github.approvalfsm.examples.springai;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Outcome;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.ai.util.JacksonUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.annotation.AnnotationUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs a tool only when a person allows it. Pass the run in the tool context, under {@link #RUN}. */
public record ApprovalGate(ToolCallback tool, List<Parameter> parameters) implements ToolCallback {
    public static final String RUN = "approvalRun";
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final JsonMapper JSON = JacksonUtils.getDefaultJsonMapper()
            .rebuild()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    /** Returns the {@code @Tool} methods of {@code tools}, each behind a gate. */
    public static List<ApprovalGate> around(Object tools) {
        return Stream.of(ToolCallbacks.from(tools))
                .map(t -> new ApprovalGate(t, parametersOf(t, tools)))
                .toList();
    }

    private static List<Parameter> parametersOf(ToolCallback tool, Object tools) {
        return Stream.of(AopUtils.getTargetClass(tools).getDeclaredMethods())
                .filter(m -> AnnotationUtils.findAnnotation(m, Tool.class) != null && !m.isBridge())
                .filter(m ->
                        ToolUtils.getToolName(m).equals(tool.getToolDefinition().name()))
                .flatMap(m -> Stream.of(m.getParameters()))
                .toList();
    }

    @Override
    public ToolDefinition getToolDefinition() {
        return tool.getToolDefinition();
    }

    @Override
    public ToolMetadata getToolMetadata() {
        return tool.getToolMetadata();
    }

    @Override
    public String call(String input) {
        return call(input, null);
    }

    @Override
    public String call(String input, @Nullable ToolContext context) {
        if (context == null || !(context.getContext().get(RUN) instanceof ApprovalRun run)) {
            throw new IllegalStateException("the tool context holds no ApprovalRun under " + RUN);
        }
        String arguments;
        try {
            // Card and tool get this one text, in which no escape or repeated key can hide anything.
            arguments = checked(input);
        } catch (JacksonException | IllegalArgumentException e) {
            return "The arguments are wrong, so the tool was not run: " + e.getMessage();
        }
        var request = ApprovalRequest.builder(getToolDefinition().name()).target(arguments);
        try {
            Outcome outcome = run.askAndWait(request.build());
            if (!run.isOpen()) {
                throw new CancellationException("the run was closed");
            }
            return outcome.isApproved() ? tool.call(arguments, context) : outcome.messageForModel();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the agent was interrupted");
        }
    }

    /** A key that the tool would ignore, or JSON inside a string, would mislead the approver. */
    private String checked(String input) {
        // The first reading rounds to a double, as the framework will. The second keeps 1.5E7 off the card.
        JsonNode json = JSON.reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .readTree(JSON.readTree(input).toString());
        var errors = SCHEMAS.getSchema(getToolDefinition().inputSchema()).validate(json).stream()
                .filter(error -> !json.isObject() || !error.getInstanceNode().isNull())
                .toList();
        if (!errors.isEmpty()) {
            throw new IllegalArgumentException(errors.toString());
        }
        // The schema says nothing of a map's values, but the method's own types do.
        parameters.stream()
                .filter(p -> json.has(p.getName()))
                .forEach(p -> JSON.treeToValue(json.get(p.getName()), JSON.constructType(p.getParameterizedType())));
        return JSON.writeValueAsString(json);
    }
}
