package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.gate.Gate;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One prompt, from start to end. It is a loop on the caller's thread, and only that loop ever responds to the agent.
 * So once the loop has stopped the turn, or has been left, no late click can let anything run.
 */
final class Turn {
    /** How long an agent has to end a cancelled turn, before it is closed. */
    static final Duration TIME_TO_CANCEL = Duration.ofSeconds(5);

    /** How long a request waits for an update that it has overtaken. */
    static final Duration TIME_TO_DESCRIBE = Duration.ofSeconds(5);

    private static final Logger LOG = LoggerFactory.getLogger(AcpAgent.class);
    private static final Duration BETWEEN_LOOKS_FOR_CHILDREN = Duration.ofSeconds(1);
    private static final int LONGEST_TEXT = 1_000_000;

    /** An agent runs such a prompt itself and asks nobody, even if it changes the agent's settings. */
    private static final Pattern AGENTS_OWN_COMMAND = Pattern.compile("[\\p{Z}\\p{C}]*+[/!]");

    private final Session session;
    private final JsonRpc rpc;
    private final Gate gate;
    private final ApprovalRun run;
    private final LongSupplier clock;
    private final BooleanSupplier isClosedByHost;
    private final Map<JsonNode, OpenRequest> openRequests = new LinkedHashMap<>();
    private final StringBuilder text = new StringBuilder();

    /** When the turn times out, or, once it is stopped, when the agent is closed. */
    private long deadline;

    private long nextLookForChildren;
    private int refusedCalls;
    private boolean isPrompted;
    private boolean isNewParagraph;
    private boolean wasInterrupted;

    /** Null unless the client has stopped the turn. */
    private @Nullable Stop stop;

    Turn(
            Session session,
            Gate gate,
            ApprovalRun run,
            Duration limit,
            LongSupplier clock,
            BooleanSupplier isClosedByHost) {
        this.session = session;
        this.rpc = session.rpc();
        this.gate = gate;
        this.run = run;
        this.clock = clock;
        this.isClosedByHost = isClosedByHost;
        nextLookForChildren = clock.getAsLong();
        deadline = nextLookForChildren + limit.toNanos();
    }

    AcpResult take(String prompt) {
        Stop end = Stop.CANCELLED;
        try {
            end = converse(prompt);
            return new AcpResult(end, text.toString().strip(), refusedCalls);
        } catch (AcpException failure) {
            throw failure;
        } catch (RuntimeException | Error unforeseen) {
            // Nobody would watch an agent that went on with this turn.
            rpc.close();
            throw unforeseen;
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
            endCalls(end == Stop.FINISHED);
        }
    }

    private Stop converse(String prompt) {
        // What the agent sent between turns belongs to no run, so its requests are cancelled.
        while (stop == null && rpc.hasUnread()) {
            step().ifPresent(this::handle);
        }
        // The agent may have left its mode in the last turn, or since.
        if (stop == null && !session.askingMode().isEmpty()) {
            call("session/set_mode", session.params().put("modeId", session.askingMode()));
        }
        if (stop != null) {
            return stop;
        }
        ObjectNode params = session.params();
        String words = AGENTS_OWN_COMMAND.matcher(prompt).lookingAt() ? "The user wrote: " + prompt : prompt;
        params.putArray("prompt").addObject().put("type", "text").put("text", words);
        isPrompted = true;
        String reason = call("session/prompt", params).path("stopReason").asText();
        if (stop != null) {
            return stop;
        }
        return switch (reason) {
            case "end_turn" -> Stop.FINISHED;
            case "cancelled" -> Stop.CANCELLED;
            default -> Stop.CUT_SHORT;
        };
    }

    /** Serves the agent until it responds. Once the turn is stopped, the result is empty, whatever the agent does. */
    private JsonNode call(String method, JsonNode params) {
        int id = rpc.request(method, params);
        while (stop == null || !session.process().isClosed()) {
            Optional<JsonNode> message = step();
            if (message.isPresent() && JsonRpc.isResponse(message.get(), id)) {
                stopIfDue();
                return stop == null ? JsonRpc.resultOf(message.get(), method) : JsonRpc.object();
            }
            message.ifPresent(this::handle);
        }
        return JsonRpc.object();
    }

    /** Does what is due, and then waits a moment for a message. */
    private Optional<JsonNode> step() {
        stopIfDue();
        if (clock.getAsLong() - nextLookForChildren >= 0) {
            nextLookForChildren = clock.getAsLong() + BETWEEN_LOOKS_FOR_CHILDREN.toNanos();
            session.process().noteChildren();
        }
        try {
            advanceRequests();
            return rpc.receive(Session.TICK);
        } catch (InterruptedException e) {
            wasInterrupted = true;
            stop(Stop.CANCELLED);
        } catch (CancellationException runClosed) {
            stop(Stop.CANCELLED);
        } catch (AcpException failure) {
            if (stop == null && !isClosedByHost.getAsBoolean()) {
                throw failure;
            }
            stop(Stop.CANCELLED);
        }
        return Optional.empty();
    }

    private void stopIfDue() {
        wasInterrupted |= Thread.interrupted();
        if (wasInterrupted || !run.isOpen() || isClosedByHost.getAsBoolean()) {
            stop(Stop.CANCELLED);
        }
        if (clock.getAsLong() - deadline < 0) {
            return;
        }
        if (stop == null) {
            stop(Stop.TIMED_OUT);
        } else {
            LOG.warn("{}: the agent is closed, because it did not end a cancelled turn", run.id());
            rpc.close();
        }
    }

    private void stop(Stop why) {
        if (stop == null) {
            deadline = clock.getAsLong() + TIME_TO_CANCEL.toNanos();
            stop = why;
            rpc.sendNotification("session/cancel", session.params());
            withdrawAll();
        } else if (why == Stop.ACTED_WITHOUT_APPROVAL) {
            stop = why;
        }
    }

    private void advanceRequests() {
        for (JsonNode id : List.copyOf(openRequests.keySet())) {
            OpenRequest request = openRequests.get(id);
            if (request != null && request.isStale()) {
                withdraw(id);
            } else if (request != null && mayRespond()) {
                request.ask();
                // The host's policy has just run, and may have taken long.
                if (mayRespond()) {
                    request.result().ifPresent(result -> {
                        openRequests.remove(id);
                        if (request instanceof Permission permission && permission.isRejection(result)) {
                            refusedCalls++;
                        }
                        rpc.respond(id, result);
                    });
                }
            }
        }
    }

    /** An unread message may withdraw a request or change its call, so all are read first. */
    private boolean mayRespond() {
        stopIfDue();
        return stop == null && !rpc.hasUnread() && session.process().isAlive();
    }

    private void handle(JsonNode message) {
        JsonNode params = message.path("params");
        switch (message.path("method").asText()) {
            case "session/update" -> update(params);
            case "session/request_permission" -> open(message.path("id"), permission(params));
            case "elicitation/create" -> open(message.path("id"), Questions.ofForm(params, run));
            case "$/cancel_request" -> withdraw(params.path("requestId"));
            case "qwen/notify/session/mode-update" -> checkMode(params);
            default -> rpc.passOver(message);
        }
    }

    private OpenRequest permission(JsonNode params) {
        Call call = session.calls().of(params.path("toolCall"), true);
        call.request(params.path("toolCall"));
        isNewParagraph = true;
        session.process().noteChildren();
        long latest = clock.getAsLong() + TIME_TO_DESCRIBE.toNanos();
        BooleanSupplier isEarly =
                () -> session.mayAskEarly() && call.isOnlyAnnounced() && clock.getAsLong() - latest < 0;
        return Questions.areAllOf(call)
                ? Questions.ofPermission(call, params, run)
                : new Permission(call, params, isEarly, gate, run, session.directory());
    }

    private void open(JsonNode id, OpenRequest request) {
        if (id.isMissingNode()) {
            return;
        }
        if (openRequests.containsKey(id)) {
            // The agent could take a response to either request for a response to the other.
            request.withdraw();
            withdraw(id);
        } else if (isPrompted && stop == null) {
            openRequests.put(id, request);
        } else {
            rpc.respond(id, request.withdraw());
        }
    }

    private void withdraw(JsonNode id) {
        OpenRequest request = openRequests.remove(id);
        if (request != null) {
            rpc.respond(id, request.withdraw());
        }
    }

    /** All cards go first, since responding can fail. */
    private void withdrawAll() {
        Map<JsonNode, JsonNode> results = new LinkedHashMap<>();
        openRequests.forEach((id, request) -> results.put(id, request.withdraw()));
        openRequests.clear();
        results.forEach(rpc::respond);
    }

    private void update(JsonNode params) {
        JsonNode update = params.path("update");
        switch (update.path("sessionUpdate").asText()) {
            case "tool_call" -> update(session.calls().of(update, true), update);
            case "tool_call_update" -> update(session.calls().of(update, false), update);
            case "agent_message_chunk" -> {
                if (isPrompted && params.path("sessionId").asText().equals(session.id())) {
                    append(update.at("/content/text").asText());
                }
            }
            case "current_mode_update", "config_option_update" -> checkMode(update);
            default -> {}
        }
    }

    private void checkMode(JsonNode update) {
        if (isPrompted && session.isLeftBy(update)) {
            LOG.warn("{}: the turn is cancelled, because the agent left its asking mode", run.id());
            stop(Stop.LEFT_ASKING_MODE);
        }
    }

    private void append(String words) {
        if (!words.isEmpty()) {
            String added = isNewParagraph ? "\n\n" + words : words;
            text.append(added, 0, Math.min(added.length(), LONGEST_TEXT - text.length()));
            isNewParagraph = false;
        }
    }

    private void update(Call call, JsonNode update) {
        if (call.isOver()) {
            return;
        }
        call.update(update);
        isNewParagraph = true;
        boolean isCompleted = call.status().equals("completed");
        if (!isCompleted && !call.status().equals("failed")) {
            return;
        }
        if (isCompleted && call.lacksApproval()) {
            LOG.warn(
                    "{}: the turn is cancelled, because a call of kind {} ran without approval", run.id(), call.kind());
            audit(call, "the agent ran it without approval, so the turn was cancelled");
            stop(Stop.ACTED_WITHOUT_APPROVAL);
        } else if (!call.wasAsked()) {
            audit(call, isCompleted ? "the agent ran it without asking" : "the agent tried it without asking");
        }
        // Agents call a command completed whatever its exit code, and each has its own place for that code.
        JsonNode output = update.path("rawOutput");
        call.report(isCompleted
                && output.path("exitCode").asInt() == 0
                && output.at("/metadata/exit").asInt() == 0);
        call.end();
    }

    private void endCalls(boolean isFinished) {
        withdrawAll();
        session.process().noteChildren();
        for (Call call : session.calls().all()) {
            if (!call.wasAsked() && call.takeStatus("in_progress")) {
                audit(call, "the agent began it without asking");
            }
            if (!isFinished) {
                call.report(false);
            }
            if (call.wasAsked()) {
                call.end();
            }
        }
    }

    private void audit(Call call, String reason) {
        if (!run.recordUnasked(Description.of(call, session.directory()).forAudit(), true, reason)) {
            LOG.warn("{}: the audit trail did not take a call of kind {}: {}", run.id(), call.kind(), reason);
        }
    }
}
