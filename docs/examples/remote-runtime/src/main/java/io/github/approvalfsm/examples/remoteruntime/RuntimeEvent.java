package io.github.approvalfsm.examples.remoteruntime;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import java.util.Locale;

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
        return ApprovalRequest.builder(text("tool"))
                .id(requestId())
                // Required, and as text: a target that was read as empty would be approved unseen.
                .target(text("target"))
                .reason(json.hasNonNull("reason") ? text("reason") : "")
                .build();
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

    private String text(String field) {
        if (!json.path(field).isTextual()) {
            throw new IllegalArgumentException(field + " is missing, or is not a string");
        }
        return json.path(field).textValue();
    }
}
