package io.github.approvalfsm.examples.springai;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs a tool only when a person allows it. Pass the run in the tool context, under {@link #RUN}. */
public record ApprovalGate(ToolCallback tool) implements ToolCallback {
    public static final String RUN = "approvalRun";
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    /** Returns the {@code @Tool} methods of {@code tools}, each behind a gate. */
    public static List<ApprovalGate> around(Object tools) {
        return Stream.of(ToolCallbacks.from(tools)).map(ApprovalGate::new).toList();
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
        JsonNode json;
        try {
            json = JsonMapper.shared().readTree(input);
        } catch (JacksonException e) {
            return "The arguments are not JSON, so the tool was not run.";
        }
        // A key that the tool would ignore, or JSON inside a string, would mislead the approver.
        var errors = SCHEMAS.getSchema(getToolDefinition().inputSchema()).validate(json);
        if (!errors.isEmpty()) {
            return "The arguments do not fit the tool's schema, so it was not run: " + errors;
        }
        // Card and tool get this one text, in which no escape or repeated key can hide anything.
        String arguments = json.toString();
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
}
