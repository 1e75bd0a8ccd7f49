package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * A conversation with an agent.
 *
 * @param askingMode the mode in which the agent must stay; empty if it has no modes
 */
record Session(
        AgentProcess process, JsonRpc rpc, Profile profile, String id, Folder folder, String askingMode, Calls calls) {
    /** How often a wait looks at the clock, the run and the requests. */
    static final Duration TICK = Duration.ofMillis(25);

    private static final int PROTOCOL_VERSION = 1;

    /** Greets a new process, which is closed if that fails. */
    static Session open(
            AgentProcess process, Path directory, boolean isConfiguredToAsk, Duration limit, LongSupplier clock) {
        JsonRpc rpc = new JsonRpc(process);
        try {
            Greeting greeting = new Greeting(process, rpc, clock, clock.getAsLong(), limit);
            Profile profile = Profiles.named(initialize(greeting));
            JsonNode opened = greeting.call("session/new", setUp(profile, directory));
            if (!opened.path("sessionId").isTextual()) {
                throw new AcpException("the agent's response to session/new has no sessionId");
            }
            Optional<String> knownMode = profile.askingMode(opened);
            Optional<String> advice =
                    knownMode.isEmpty() ? Optional.of(profile.advice()) : profile.obstacle(process.environment());
            if (advice.isPresent() && !isConfiguredToAsk) {
                throw new AcpException("this agent may run commands and edit files without asking. " + advice.get());
            }
            String mode = knownMode.orElse(opened.at("/modes/currentModeId").asText());
            String id = opened.get("sessionId").asText();
            Session session = new Session(process, rpc, profile, id, new Folder(directory), mode, new Calls());
            if (knownMode.isPresent()) {
                greeting.call("session/set_mode", session.params().put("modeId", mode));
            }
            return session;
        } catch (RuntimeException failure) {
            rpc.close();
            throw failure;
        }
    }

    /** Starts the parameters of a message about this session. */
    ObjectNode params() {
        return JsonRpc.object().put("sessionId", id);
    }

    /** Returns the parameters that open this session again, once it has been closed. */
    ObjectNode paramsToResume() {
        return setUp(profile, folder.root()).put("sessionId", id);
    }

    private static ObjectNode setUp(Profile profile, Path directory) {
        ObjectNode params = JsonRpc.object().put("cwd", directory.toString());
        params.putArray("mcpServers");
        profile.configure(params);
        return params;
    }

    /** Returns the agent's name. The client offers it forms, but neither files nor a terminal. */
    private static String initialize(Greeting greeting) {
        ObjectNode params = JsonRpc.object().put("protocolVersion", PROTOCOL_VERSION);
        params.putObject("clientCapabilities").putObject("elicitation").putObject("form");
        JsonNode agent = greeting.call("initialize", params);
        int version = agent.path("protocolVersion").asInt();
        if (version != PROTOCOL_VERSION) {
            throw new AcpException("the agent speaks version " + version + " of the protocol, not " + PROTOCOL_VERSION);
        }
        return agent.at("/agentInfo/name").asText();
    }

    /** The calls before the first prompt, which share one time limit. */
    private record Greeting(AgentProcess process, JsonRpc rpc, LongSupplier clock, long began, Duration limit) {
        JsonNode call(String method, JsonNode params) {
            int id = rpc.request(method, params);
            try {
                while (clock.getAsLong() - began < limit.toNanos()) {
                    Optional<JsonNode> message = rpc.receive(TICK);
                    if (message.isPresent() && JsonRpc.isResponse(message.get(), id)) {
                        return JsonRpc.resultOf(message.get(), method);
                    }
                    message.ifPresent(rpc::passOver);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AcpException("the thread was interrupted while the agent started");
            }
            throw process.failure("the agent did not respond to " + method + " within " + limit.toSeconds()
                    + " s. Does its command start it in ACP mode?");
        }
    }
}
