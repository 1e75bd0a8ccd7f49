package io.github.approvalfsm.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.observability.api.listener.AiServiceCancelledListener;
import dev.langchain4j.observability.api.listener.AiServiceCompletedListener;
import dev.langchain4j.observability.api.listener.AiServiceErrorListener;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.ToolServiceContext;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Gates a service's tools as each invocation starts. They are registered unwrapped, so LangChain4j finds their
 * compensating methods as it always does.
 */
final class GatedService extends ToolService {
    private final Gate gate;

    /** An entry lasts as long as its invocation's context, because a tool may still start after a cancel. */
    private final Map<UUID, CompletableFuture<Boolean>> givenUp = Collections.synchronizedMap(new WeakHashMap<>());

    GatedService(Gate gate) {
        this.gate = gate;
    }

    List<AiServiceListener<?>> listeners() {
        return List.of(
                (AiServiceCompletedListener) event -> end(event.invocationContext()),
                (AiServiceErrorListener) event -> giveUp(event.invocationContext()),
                (AiServiceCancelledListener) event -> giveUp(event.invocationContext()));
    }

    /** Returns a future that completes if the invocation fails or is cancelled. */
    CompletableFuture<Boolean> givenUp(InvocationContext invocation) {
        return givenUp.computeIfAbsent(invocation.invocationId(), id -> new CompletableFuture<>());
    }

    private void giveUp(InvocationContext invocation) {
        givenUp(invocation).complete(true);
        end(invocation);
    }

    private static void end(InvocationContext invocation) {
        Parameters.runToClose(invocation).ifPresent(ApprovalRun::close);
    }

    @Override
    public ToolServiceContext createContext(
            InvocationContext invocation, UserMessage userMessage, List<ChatMessage> messages) {
        ToolServiceContext context = super.createContext(invocation, userMessage, messages);
        Map<String, ToolSpecification> specifications = new HashMap<>();
        Stream.concat(context.availableTools().stream(), context.effectiveTools().stream())
                .forEach(specification -> specifications.put(specification.name(), specification));

        Map<String, ToolExecutor> executors = new HashMap<>(context.toolExecutors());
        executors.replaceAll((name, executor) ->
                GatedExecutor.of(gate, Objects.requireNonNull(specifications.get(name), name), executor, this));
        List<ToolProvider> providers = context.dynamicToolProviders().stream()
                .<ToolProvider>map(
                        provider -> new GatedProvider(provider, tool -> GatedExecutor.around(gate, tool, this)))
                .toList();
        return executors.isEmpty() && providers.isEmpty()
                ? context
                : context.toBuilder()
                        .toolExecutors(executors)
                        .dynamicToolProviders(providers)
                        .build();
    }

    @Override
    public ToolArgumentsErrorHandler argumentsErrorHandler() {
        return stopping(super.argumentsErrorHandler());
    }

    @Override
    public ToolArgumentsErrorHandler asyncArgumentsErrorHandler() {
        return stopping(super.asyncArgumentsErrorHandler());
    }

    private static ToolArgumentsErrorHandler stopping(ToolArgumentsErrorHandler hosts) {
        return (error, context) -> context.rawError() instanceof StopAgent
                ? ToolArgumentsErrorHandler.failInvocation().handle(error, context)
                : hosts.handle(error, context);
    }
}
