package io.github.approvalfsm.examples.remoteruntime;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Limits;
import java.util.Locale;
import java.util.Map;

/** Reads one of the runtime's events. A field that is missing or wrong is refused by name. */
final class RuntimeEvent {
    private final JsonNode json;

    private RuntimeEvent(JsonNode json) {
        this.json = json;
    }

    static RuntimeEvent parse(String text) {
        JsonNode json = Json.read(text);
        if (!json.isObject()) {
            throw new IllegalArgumentException("the event is not a JSON object");
        }
        return new RuntimeEvent(json);
    }

    String type() {
        return word("type");
    }

    String runId() {
        return id("run_id");
    }

    String chat() {
        return id("chat");
    }

    String requestId() {
        return id("request_id");
    }

    ApprovalRequest request() {
        ApprovalRequest.Builder request =
                ApprovalRequest.builder(text("tool")).id(requestId()).reason(optionalText("reason"));
        JsonNode arguments = json.path("arguments");
        if (!arguments.isObject() && json.hasNonNull("arguments")) {
            throw new IllegalArgumentException("arguments is not an object");
        }
        for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
            if (!argument.getValue().isTextual()) {
                throw new IllegalArgumentException("arguments has a value that is not a string");
            }
            request.argument(argument.getKey(), argument.getValue().textValue());
        }
        // One of the two is required, and as text: a call that was read as empty would be approved unseen.
        return request.target(arguments.isEmpty() ? text("target") : optionalText("target"))
                .build();
    }

    Execution execution() {
        String note = optionalText("note");
        return switch (word("status")) {
            case "succeeded" -> Execution.succeeded(note);
            case "failed" -> Execution.failed(note);
            case "skipped" -> Execution.skipped(note);
            default -> throw new IllegalArgumentException("status is not succeeded, failed or skipped");
        };
    }

    Decision decision() {
        return switch (word("decision")) {
            case "allow_once" -> Decision.ALLOW_ONCE;
            case "allow_for_run" -> Decision.ALLOW_FOR_RUN;
            case "reject" -> Decision.REJECT;
            default -> throw new IllegalArgumentException("decision is not allow_once, allow_for_run or reject");
        };
    }

    private String word(String field) {
        return text(field).strip().toLowerCase(Locale.ROOT);
    }

    private String id(String field) {
        return Limits.checkId(text(field), field);
    }

    private String optionalText(String field) {
        return json.hasNonNull(field) ? text(field) : "";
    }

    private String text(String field) {
        if (!json.path(field).isTextual()) {
            throw new IllegalArgumentException(field + " is missing, or is not a string");
        }
        return json.path(field).textValue();
    }
}
