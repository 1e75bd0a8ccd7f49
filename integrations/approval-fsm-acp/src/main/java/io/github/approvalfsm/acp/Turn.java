package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.acp.AcpResult.Stop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One prompt of the host, from start to end, with any prompts that the client adds.
 * It is a loop on the caller's thread, and only that loop ever responds to the agent.
 * So once the loop has stopped the turn, or has been left, no late click can let anything run.
 */
final class Turn {
    /** How long an agent has to end a cancelled turn, before it is closed. */
    static final Duration TIME_TO_CANCEL = Duration.ofSeconds(5);

    /** How long a request waits for an update that it has overtaken. */
    static final Duration TIME_TO_DESCRIBE = Duration.ofSeconds(5);

    private static final Logger LOG = LoggerFactory.getLogger(AcpAgent.class);
    private static final Duration TIME_TO_REOPEN = Duration.ofSeconds(15);
    private static final Duration BETWEEN_LOOKS_FOR_CHILDREN = Duration.ofSeconds(1);

    /** An agent runs such a prompt itself and asks nobody, even if it changes the agent's settings. */
    private static final Pattern AGENTS_OWN_COMMAND = Pattern.compile("[\\p{Z}\\p{C}]*+[/!$]");

    private final Task task;
    private final Session session;
    private final JsonRpc rpc;
    private final ApprovalRun run;
    private final Reply reply;
    private final CallWatch calls;
    private final LongSupplier clock;
    private final BooleanSupplier isClosedByHost;
    private final Map<JsonNode, OpenRequest> openRequests = new LinkedHashMap<>();
    private final long timesOutAt;

    /** When an agent that has not ended a cancelled turn is closed. */
    private long closesAt;

    private long nextLookForChildren;
    private boolean isPrompted;
    private boolean wasInterrupted;

    /** Null unless the client has stopped the task. */
    private @Nullable Stop stop;

    /** Null unless the client has something to tell the model, once the agent's turn is over. */
    private @Nullable String nextPrompt;

    Turn(Task task, Duration limit, LongSupplier clock, BooleanSupplier isClosedByHost) {
        this.task = task;
        session = task.session();
        rpc = session.rpc();
        run = task.run();
        reply = task.reply();
        calls = new CallWatch(task, this::isCancelled, () -> stop(Stop.ACTED_WITHOUT_APPROVAL));
        this.clock = clock;
        this.isClosedByHost = isClosedByHost;
        nextLookForChildren = clock.getAsLong();
        timesOutAt = nextLookForChildren + limit.toNanos();
    }

    AcpResult take(String prompt) {
        try {
            return reply.result(converse(prompt));
        } catch (AcpException failure) {
            failure.setEarlierText(reply.result(Stop.CANCELLED).text());
            throw failure;
        } catch (RuntimeException | Error unforeseen) {
            // Nobody would watch an agent that went on with this turn.
            rpc.close();
            throw unforeseen;
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
            withdrawAll();
            session.process().noteChildren();
            calls.endTask();
        }
    }

    private Stop converse(String prompt) {
        // What the agent said since its last turn goes into this reply, but what it asked for then is refused.
        while (stop == null && rpc.hasUnread()) {
            step().ifPresent(this::handle);
        }
        // The agent may have left its mode in the last turn, or since.
        if (stop == null && !session.askingMode().isEmpty()) {
            call("session/set_mode", session.params().put("modeId", session.askingMode()));
        }
        String words = AGENTS_OWN_COMMAND.matcher(prompt).lookingAt() ? "The user wrote: " + prompt : prompt;
        Stop end = Stop.CANCELLED;
        while (stop == null && words != null) {
            end = prompt(words);
            if (end == Stop.FINISHED && !isCancelled()) {
                awaitLateAnswers();
            }
            words = nextPrompt;
        }
        if (stop != null
                && session.profile().leavesCommandsRunning()
                && session.calls().isAnyUnderWay()) {
            endCommands();
        }
        return stop == null ? end : stop;
    }

    /** Closes the session and opens it again, which keeps the conversation. If that fails, the agent is closed. */
    private void endCommands() {
        isPrompted = false;
        closesAt = clock.getAsLong() + TIME_TO_REOPEN.toNanos();
        if (!exchange("session/close", session.params()).has("result")
                || !exchange("session/resume", session.paramsToResume()).has("result")) {
            rpc.close();
        }
    }

    private Stop prompt(String words) {
        ObjectNode params = session.params();
        params.putArray("prompt").addObject().put("type", "text").put("text", words);
        // Earlier words explain nothing that this prompt leads to.
        reply.takeReason();
        nextPrompt = null;
        isPrompted = true;
        return switch (call("session/prompt", params).path("stopReason").asText()) {
            case "end_turn" -> Stop.FINISHED;
            // Some agents call their turn cancelled when they end it at a refusal.
            case "cancelled" -> reply.hasRefusals() ? Stop.FINISHED : Stop.CANCELLED;
            default -> Stop.CUT_SHORT;
        };
    }

    /**
     * An agent may end its turn without waiting for the answer to a form. Its card stays, and the answer becomes the next
     * prompt, since a response to the form would set the agent to work when nobody watches.
     */
    private void awaitLateAnswers() {
        List<Questions> forms = new ArrayList<>();
        for (JsonNode id : List.copyOf(openRequests.keySet())) {
            if (openRequests.get(id) instanceof Questions form && form.isForm()) {
                forms.add(form);
                openRequests.remove(id);
                rpc.respond(id, form.cancelled());
            }
        }
        withdrawAll();
        isPrompted = false;
        try {
            for (Questions form : forms) {
                while (stop == null && !form.advance()) {
                    step().ifPresent(this::handle);
                }
            }
        } finally {
            forms.forEach(Questions::withdraw);
        }
        stopIfDue();
        List<String> answers =
                forms.stream().flatMap(form -> form.answersForModel().stream()).toList();
        nextPrompt = answers.isEmpty() ? null : String.join("\n", answers);
    }

    /** Returns the agent's result. Once the turn is cancelled, that is empty, whatever the agent does. */
    private JsonNode call(String method, JsonNode params) {
        JsonNode response = exchange(method, params);
        stopIfDue();
        return isCancelled() ? JsonRpc.object() : JsonRpc.resultOf(response, method);
    }

    /** Serves the agent until it responds. The response is empty if the agent was closed after a stop. */
    private JsonNode exchange(String method, JsonNode params) {
        int id = rpc.request(method, params);
        while (stop == null || !session.process().isClosed()) {
            Optional<JsonNode> message = step();
            if (message.isPresent() && JsonRpc.isResponse(message.get(), id)) {
                return message.get();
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
        if (clock.getAsLong() - timesOutAt >= 0) {
            stop(Stop.TIMED_OUT);
        }
        if (isCancelled()
                && clock.getAsLong() - closesAt >= 0
                && !session.process().isClosed()) {
            LOG.warn("{}: the agent is closed, because it did not end a cancelled turn", run.id());
            rpc.close();
        }
    }

    private boolean isCancelled() {
        return stop != null || nextPrompt != null;
    }

    private void stop(Stop why) {
        boolean wasCancelled = isCancelled();
        if (stop == null || why == Stop.ACTED_WITHOUT_APPROVAL) {
            stop = why;
        }
        if (!wasCancelled) {
            cancel();
        }
    }

    private void cancel() {
        closesAt = clock.getAsLong() + TIME_TO_CANCEL.toNanos();
        rpc.sendNotification("session/cancel", session.params());
        withdrawAll();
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
                    request.result().ifPresent(result -> respond(id, request, result));
                }
            }
        }
    }

    private void respond(JsonNode id, OpenRequest request, JsonNode result) {
        if (request.nextPrompt().isEmpty()) {
            openRequests.remove(id);
            rpc.respond(id, result);
            return;
        }
        // Cancelling withdraws the other requests too, so what people have answered there goes along.
        nextPrompt = openRequests.values().stream()
                .flatMap(open -> open.nextPrompt().stream())
                .collect(Collectors.joining("\n"));
        cancel();
    }

    /** An unread message may withdraw a request or change its call, so all are read first. */
    private boolean mayRespond() {
        stopIfDue();
        return !isCancelled() && !rpc.hasUnread() && session.process().isAlive();
    }

    private void handle(JsonNode message) {
        Optional<String> mode = session.profile().modeIn(message);
        if (mode.isPresent()) {
            checkMode(mode.get());
            rpc.passOver(message);
            return;
        }
        JsonNode params = message.path("params");
        switch (message.path("method").asText()) {
            case "session/update" -> update(params);
            case "session/request_permission" -> open(message.path("id"), permission(params));
            case "elicitation/create" -> open(message.path("id"), Questions.ofForm(task, params));
            case "$/cancel_request" -> withdraw(params.path("requestId"));
            default -> rpc.passOver(message);
        }
    }

    private OpenRequest permission(JsonNode params) {
        Call call = session.calls().of(params.path("toolCall"), true);
        call.request(params.path("toolCall"));
        session.process().noteChildren();
        long latest = clock.getAsLong() + TIME_TO_DESCRIBE.toNanos();
        BooleanSupplier isEarly =
                () -> session.profile().mayAskEarly() && call.isOnlyAnnounced() && clock.getAsLong() - latest < 0;
        return Questions.areAllOf(call)
                ? Questions.ofPermission(task, call, params)
                : new Permission(task, call, params, isEarly);
    }

    private void open(JsonNode id, OpenRequest request) {
        if (id.isMissingNode()) {
            return;
        }
        showProgress();
        if (openRequests.containsKey(id)) {
            // The agent could take a response to either request for a response to the other.
            request.withdraw();
            withdraw(id);
        } else if (isPrompted && !isCancelled()) {
            openRequests.put(id, request);
        } else {
            if (!isCancelled()) {
                reply.addNotice("The agent asked for something between its tasks, which was refused.");
            }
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
            case "tool_call" -> {
                reply.endMessage();
                showProgress();
                calls.follow(update, true);
            }
            case "tool_call_update" -> {
                reply.hearOfCall();
                calls.follow(update, false);
            }
            case "agent_message_chunk" -> {
                if (params.path("sessionId").asText().equals(session.id())) {
                    reply.hear(update);
                }
            }
            default -> {}
        }
    }

    /** Words become progress only once a call or a request has ended them, since half a secret might not be masked. */
    private void showProgress() {
        run.progress(reply.saidLast());
    }

    private void checkMode(String mode) {
        if (isPrompted && !session.askingMode().isEmpty() && !mode.equals(session.askingMode())) {
            LOG.warn("{}: the turn is cancelled, because the agent left its asking mode", run.id());
            stop(Stop.LEFT_ASKING_MODE);
        }
    }
}
