package io.github.approvalfsm.springai;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolPolicy;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import reactor.core.publisher.Flux;

/**
 * Applies a {@link ToolPolicy} to the tools of Spring AI 1.1 or 2.0. Put the run in each request's tool context, under
 * {@link #RUN}. One gate serves any number of runs and threads.
 *
 * <p>A call waits on the thread that Spring AI runs it on. If that thread is interrupted, as it is when a stream is
 * disposed, or if the run is closed, the request is withdrawn and the agent stops with a
 * {@link java.util.concurrent.CancellationException}.
 */
public final class ApprovalGate {
    /**
     * The key of the {@link io.github.approvalfsm.ApprovalRun} in the tool context. A gated {@code @Tool} method or
     * function finds it there too, so a sub-agent that is handed that context asks in the same run. No other gated
     * callback gets it, because an MCP tool sends its context to the server.
     */
    public static final String RUN = Gate.RUN;

    private final Gate gate;

    private ApprovalGate(Gate gate) {
        this.gate = gate;
    }

    /**
     * Returns a gate that applies {@code policy}.
     *
     * @throws IllegalStateException if Spring AI is older than 1.1.0, or lacks a member that the gate needs
     */
    public static ApprovalGate of(ToolPolicy policy) {
        String version = ToolCallback.class.getPackage().getImplementationVersion();
        if (version != null && version.startsWith("1.0.")) {
            throw new IllegalStateException("the gate needs Spring AI 1.1.0 or later, but this is " + version);
        }
        Internals.requireSignatures();
        return new ApprovalGate(new Gate(policy));
    }

    /**
     * Gates every tool of the clients that {@code builder} builds, including those that are added later or for one
     * request.
     *
     * <p>The request fails with an {@link IllegalStateException} if the model calls a tool that it did not offer, or one
     * that would run unwrapped. That is so if something outside the client runs the tools, as Spring AI Alibaba's agents
     * and a host's own loop do, or if an advisor adds a tool too late for the gate. Wrap those tools, or their manager.
     *
     * @return the same builder
     */
    public ChatClient.Builder around(ChatClient.Builder builder) {
        if (Version1.IN_USE) {
            Internals.requireModels();
        }
        Version1.noteThatItSeesEveryCall(gate);
        return builder.defaultAdvisors(GateAdvisor.allFor(gate));
    }

    /**
     * Returns a manager that gates every tool that it runs. It also sends the refusal of a {@code returnDirect} tool to
     * the model, and runs no tool that the request did not offer.
     */
    public ToolCallingManager around(ToolCallingManager manager) {
        Version1.noteThatItSeesEveryCall(gate);
        return new GatedManager(gate, Objects.requireNonNull(manager, "manager is null"));
    }

    /** Returns one tool behind this gate. On Spring AI 1.1, gate the client or the manager that runs it too. */
    public ToolCallback around(ToolCallback tool) {
        return GatedTool.of(gate, Objects.requireNonNull(tool, "tool is null"));
    }

    /**
     * Returns some tools behind this gate. Each may be an object with {@code @Tool} methods, a {@link ToolCallback}, a
     * {@link ToolCallbackProvider}, or an array or collection of those. A provider is asked anew each time.
     */
    public ToolCallbackProvider around(Object... tools) {
        List<ToolCallbackProvider> providers = providersOf(tools).toList();
        return () -> providers.stream()
                .flatMap(provider -> Stream.of(provider.getToolCallbacks()))
                .map(this::around)
                .toArray(ToolCallback[]::new);
    }

    /**
     * Returns the tool {@code ask_user}, with which the model asks the run's requester a question and waits for the
     * answer. It is behind this gate already. Of the policy's rules, only those that deny apply to it.
     */
    public ToolCallback askUserTool() {
        return around(new AskUserTool());
    }

    /**
     * Returns a stream that closes {@code run} when it ends or is disposed. A stream of Spring AI Alibaba needs this,
     * since nothing else tells its tools that it was disposed. Subscribe to it once.
     */
    public static <T> Flux<T> closing(ApprovalRun run, Flux<T> stream) {
        return Alibaba.closing(
                Objects.requireNonNull(run, "run is null"), Objects.requireNonNull(stream, "stream is null"));
    }

    private static Stream<ToolCallbackProvider> providersOf(Object tools) {
        Objects.requireNonNull(tools, "tool is null");
        if (tools instanceof Object[] array) {
            return Stream.of(array).flatMap(ApprovalGate::providersOf);
        }
        if (tools instanceof Collection<?> collection) {
            return providersOf(collection.toArray());
        }
        if (tools instanceof ToolCallbackProvider provider) {
            return Stream.of(provider);
        }
        return Stream.of(
                tools instanceof ToolCallback tool
                        ? ToolCallbackProvider.from(tool)
                        : ToolCallbackProvider.from(ToolCallbacks.from(tools)));
    }
}
