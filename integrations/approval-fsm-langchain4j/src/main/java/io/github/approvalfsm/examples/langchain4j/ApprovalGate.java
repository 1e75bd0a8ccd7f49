package io.github.approvalfsm.examples.langchain4j;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs a tool only when a person allows it. Pass the run in {@code InvocationParameters}, under {@link #RUN}. */
public record ApprovalGate(AiServiceTool tool) implements ToolExecutor {
    public static final String RUN = "approvalRun";
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    /** Returns the {@code @Tool} methods of {@code tools}, each behind a gate. */
    public static List<AiServiceTool> around(Object tools) {
        return ToolService.findTools(tools).stream()
                .map(t -> t.toBuilder().toolExecutor(new ApprovalGate(t)).build())
                .toList();
    }

    @Override
    public String execute(ToolExecutionRequest call, Object memoryId) {
        throw new IllegalStateException("no ApprovalRun comes with execute; call executeWithContext");
    }

    @Override
    public ToolExecutionResult executeWithContext(ToolExecutionRequest call, InvocationContext context) {
        if (!(context.invocationParameters().get(RUN) instanceof ApprovalRun run)) {
            throw new IllegalStateException("the InvocationParameters hold no ApprovalRun under " + RUN);
        }
        try {
            String sent = call.arguments();
            // The first reading rounds to a double, as the framework will. The second keeps 1.5E7 off the card.
            String rounded =
                    sent == null || sent.isBlank() ? "{}" : JSON.readTree(sent).toString();
            JsonNode json = JSON.reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(rounded);
            JsonObjectSchema schema = tool.toolSpecification().parameters();
            if (!json.isObject() || !(json.isEmpty() || fits(json, schema))) {
                return denied("The arguments do not fit the tool's schema, so it was not run.");
            }
            // Card and tool get this one text, in which no escape or repeated key can hide anything.
            var shown =
                    call.toBuilder().arguments(JSON.writeValueAsString(json)).build();
            var request = ApprovalRequest.builder(tool.name()).target(shown.arguments());
            Outcome outcome = run.askAndWait(request.build());
            if (!run.isOpen()) {
                throw new CancellationException("the run was closed");
            }
            return outcome.isApproved()
                    ? tool.toolExecutor().executeWithContext(shown, context)
                    : denied(outcome.messageForModel());
        } catch (JsonProcessingException e) {
            return denied("The arguments are not JSON, so the tool was not run.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the agent was interrupted");
        }
    }

    /** A key that the tool would ignore, a value that it would convert, or JSON inside a string would mislead the approver. */
    private static boolean fits(JsonNode value, @Nullable JsonSchemaElement schema) {
        if (schema == null || value.isNull()) {
            return schema != null;
        }
        if (schema instanceof JsonObjectSchema object) {
            var known = object.properties();
            var fields = value.propertyStream();
            return value.isObject()
                    && (known.isEmpty() || fields.allMatch(f -> fits(f.getValue(), known.get(f.getKey()))));
        }
        if (schema instanceof JsonArraySchema array) {
            return value.isArray() && value.valueStream().allMatch(item -> fits(item, array.items()));
        }
        if (schema instanceof JsonIntegerSchema) {
            return value.canConvertToExactIntegral() || value.asText().matches("-?\\d+");
        }
        if (schema instanceof JsonEnumSchema names) {
            return names.enumValues().stream().anyMatch(value.asText()::equalsIgnoreCase);
        }
        return !(schema instanceof JsonStringSchema && value.isContainerNode());
    }

    private static ToolExecutionResult denied(String why) {
        return ToolExecutionResult.builder().isError(true).resultText(why).build();
    }
}
