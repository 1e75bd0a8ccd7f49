package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.Passage;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A permission request on its way through the gate. It never chooses an option that would outlast the call. */
final class Permission implements OpenRequest {
    private record Asked(Passage passage, CompletableFuture<Void> decided) {}

    private static final Logger LOG = LoggerFactory.getLogger(AcpAgent.class);

    private final Call call;
    private final JsonNode toolCall;
    private final JsonNode options;
    private final BooleanSupplier isEarly;
    private final Gate gate;
    private final ApprovalRun run;
    private final Path directory;

    /** Null until the call has entered the gate, and if it has a flaw that keeps it out. */
    private @Nullable Asked asked;

    /** The call as it was when it was last judged; null until then. */
    private @Nullable Description judged;

    Permission(Call call, JsonNode params, BooleanSupplier isEarly, Gate gate, ApprovalRun run, Path directory) {
        this.call = call;
        toolCall = params.path("toolCall");
        options = params.path("options");
        this.isEarly = isEarly;
        this.gate = gate;
        this.run = run;
        this.directory = directory;
    }

    /** Returns the result that selects the first option of this kind. Later ones may do more, such as change the mode. */
    static Optional<ObjectNode> select(JsonNode options, String kind) {
        for (JsonNode option : options) {
            if (option.path("kind").asText().equals(kind) && option.hasNonNull("optionId")) {
                ObjectNode result = JsonRpc.object();
                result.putObject("outcome").put("outcome", "selected").set("optionId", option.get("optionId"));
                return Optional.of(result);
            }
        }
        return Optional.empty();
    }

    static JsonNode rejection(JsonNode options) {
        return select(options, "reject_once").orElseGet(Permission::cancelled);
    }

    static ObjectNode cancelled() {
        return JsonRpc.object().set("outcome", JsonRpc.object().put("outcome", "cancelled"));
    }

    @Override
    public boolean isStale() {
        return !call.isStill(toolCall);
    }

    @Override
    public void ask() {
        Description now = Description.of(call, directory);
        if (now.equals(judged) || isEarly.getAsBoolean()) {
            return;
        }
        judged = now;
        // A click on an earlier card must not allow what the call has become.
        abandon();
        String flaw = flawOf(now);
        if (flaw.isEmpty()) {
            Passage passage = now.enter(gate, run);
            asked = new Asked(passage, passage.decided());
        } else {
            LOG.warn("{}: a call is denied, because {}", run.id(), flaw);
            run.recordUnasked(now.forAudit(), false, flaw);
        }
    }

    @Override
    public Optional<JsonNode> result() {
        if (judged == null || (asked != null && !asked.decided.isDone())) {
            return Optional.empty();
        }
        if (asked == null || asked.passage.begin().isPresent()) {
            call.refuse();
            return Optional.of(rejection(options));
        }
        call.allow(asked.passage);
        return Optional.of(select(options, "allow_once").orElseThrow());
    }

    boolean isRejection(JsonNode result) {
        return result.equals(rejection(options));
    }

    @Override
    public JsonNode withdraw() {
        abandon();
        call.refuse();
        return cancelled();
    }

    private String flawOf(Description description) {
        if (select(options, "allow_once").isEmpty()) {
            return "the agent offered no way to allow only this call";
        }
        if (toolCall.at("/_meta/toolName").asText().equals("agent")) {
            return "a sub-agent of Qwen Code edits without asking; start Qwen Code with --exclude-tools agent";
        }
        // To the agent, an Allow would say that the questions were answered.
        return Questions.areIn(description.input()) ? "it mixes questions with an action" : description.flaw();
    }

    private void abandon() {
        if (asked != null) {
            asked.passage.abandon();
            asked = null;
        }
    }
}
