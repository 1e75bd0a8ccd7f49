package io.github.approvalfsm.langchain4j;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolPolicy;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link ToolPolicy} to the tools of LangChain4j. Give the service's method an {@link InvocationParameters}
 * that holds the run under {@link #RUN}. A tool may hand its own parameters to a sub-agent, which then asks in the same
 * run. One gate serves any number of runs and threads.
 *
 * <p>With a blocking method or a {@code TokenStream}, a call waits on the thread that LangChain4j runs it on. With a
 * future or a publisher it holds no thread. If the run is closed or the waiting thread is interrupted, the request is
 * withdrawn and the agent stops with a {@link java.util.concurrent.CancellationException}.
 */
public final class ApprovalGate {
    /** The key of the {@link ApprovalRun} in the invocation parameters. */
    public static final String RUN = Gate.RUN;

    private final Gate gate;

    private ApprovalGate(Gate gate) {
        this.gate = gate;
    }

    /**
     * Returns a gate that applies {@code policy}.
     *
     * @throws IllegalStateException if LangChain4j is older than 1.24.0
     */
    public static ApprovalGate of(ToolPolicy policy) {
        checkVersion();
        return new ApprovalGate(new Gate(policy));
    }

    /**
     * Starts a service as {@link AiServices#builder(Class)} does, with every tool and provider that it is given behind
     * this gate. When an invocation of it is cancelled, times out or fails, its requests are withdrawn.
     */
    public <T> AiServices<T> around(Class<T> service) {
        return GatedBuilder.of(gate, Objects.requireNonNull(service, "service is null"));
    }

    /** Returns a provider whose tools are behind this gate, such as those of an MCP server. */
    public ToolProvider around(ToolProvider provider) {
        return new GatedProvider(Objects.requireNonNull(provider, "provider is null"), this::around);
    }

    /** Returns one tool behind this gate. */
    public AiServiceTool around(AiServiceTool tool) {
        return GatedExecutor.around(gate, Objects.requireNonNull(tool, "tool is null"), null);
    }

    /**
     * Returns some tools behind this gate. Each may be an object with {@code @Tool} methods, an {@link AiServiceTool},
     * or a collection of those.
     *
     * @throws IllegalArgumentException if an object has a {@code @CompensateFor} method, which LangChain4j would not
     *     find in the list; use {@link #around(Class)} for it
     */
    public List<AiServiceTool> around(Object... tools) {
        return Stream.of(tools).flatMap(ApprovalGate::toolsOf).map(this::around).toList();
    }

    /**
     * Returns the tool {@code ask_user}, with which the model asks the run's requester a question and waits for the
     * answer. It is behind this gate already. Of the policy's rules, only those that deny apply to it.
     *
     * @return a list of that one tool, as {@link AiServices#tools(List)} takes it
     */
    public List<AiServiceTool> askUserTool() {
        return List.of(around(AskUserTool.create()));
    }

    /**
     * Returns parameters that hold the run and hand it over: the service closes it when the invocation completes, fails
     * or is cancelled, whatever its method returns. The service must come from {@link #around(Class)}.
     */
    public static InvocationParameters closing(ApprovalRun run) {
        return Parameters.closing(Objects.requireNonNull(run, "run is null"));
    }

    /**
     * Closes the run when {@code answer} ends. A service that does not come from {@link #around(Class)} needs this,
     * because it tells its tools nothing when its future is cancelled.
     *
     * @return {@code answer} itself
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling a derived future would not reach the service.
    public static <T> CompletableFuture<T> closing(ApprovalRun run, CompletableFuture<T> answer) {
        Objects.requireNonNull(run, "run is null");
        answer.whenComplete((result, error) -> run.close());
        return answer;
    }

    private static Stream<AiServiceTool> toolsOf(Object tools) {
        Objects.requireNonNull(tools, "tool is null");
        if (tools instanceof Collection<?> collection) {
            return collection.stream().flatMap(ApprovalGate::toolsOf);
        }
        if (tools instanceof AiServiceTool tool) {
            return Stream.of(tool);
        }
        if (compensates(tools.getClass())) {
            throw new IllegalArgumentException(tools.getClass().getName()
                    + " has a @CompensateFor method, which a list of tools would switch off;"
                    + " use gate.around(YourService.class).tools(object) instead");
        }
        return ToolService.findTools(tools).stream();
    }

    private static boolean compensates(@Nullable Class<?> type) {
        return type != null
                && (Stream.of(type.getDeclaredMethods())
                                .anyMatch(method -> method.isAnnotationPresent(CompensateFor.class))
                        || compensates(type.getSuperclass())
                        || Stream.of(type.getInterfaces()).anyMatch(ApprovalGate::compensates));
    }

    /** An older version does not tell a tool that its caller gave up, so a late click would run the tool for nobody. */
    private static void checkVersion() {
        try {
            Class.forName("dev.langchain4j.observability.api.listener.AiServiceCancelledListener");
            ToolService.class.getMethod("effectiveToolExecutor");
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException(
                    "approval-fsm-langchain4j needs langchain4j and langchain4j-core 1.24.0 or newer", missing);
        }
    }
}
