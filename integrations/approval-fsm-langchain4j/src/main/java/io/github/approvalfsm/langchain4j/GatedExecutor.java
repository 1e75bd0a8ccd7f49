package io.github.approvalfsm.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.internal.DefaultExecutorProvider;
import dev.langchain4j.invocation.CapturedContextSupport;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.Passage;
import io.github.approvalfsm.gate.Refusal;
import io.github.approvalfsm.gate.ToolGate;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One tool behind a gate.
 *
 * @param service null if the host built the service, which then says nothing of an invocation's end
 */
record GatedExecutor(
        Gate gate,
        ToolGate entrance,
        ToolExecutor tool,
        @Nullable GatedService service) implements ToolExecutor {

    static AiServiceTool around(Gate gate, AiServiceTool tool, @Nullable GatedService service) {
        return tool.toBuilder()
                .toolExecutor(of(gate, tool.toolSpecification(), tool.toolExecutor(), service))
                .build();
    }

    static GatedExecutor of(
            Gate gate, ToolSpecification specification, ToolExecutor tool, @Nullable GatedService service) {
        ToolGate entrance = innermost(tool) instanceof AskUserTool
                ? gate.forQuestions()
                : Schemas.entranceOf(gate, specification, innermost(tool));
        if (!(tool instanceof GatedExecutor inner)) {
            return new GatedExecutor(gate, entrance, tool, service);
        }
        // A tool that was wrapped before the service got it must hear from that service too, and ask only once a gate.
        GatedExecutor joined = of(inner.gate, specification, inner.tool, service);
        return inner.gate == gate ? joined : new GatedExecutor(gate, entrance, joined, service);
    }

    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
        throw new IllegalStateException("no ApprovalRun comes with execute; call executeWithContext");
    }

    @Override
    public ToolExecutionResult executeWithContext(ToolExecutionRequest request, InvocationContext context) {
        Passage passage;
        Optional<Refusal> refusal;
        try {
            passage = enter(request, context);
            passage.await();
            refusal = passage.begin();
        } catch (IllegalStateException stop) {
            throw new StopAgent(stop);
        }
        if (refusal.isPresent()) {
            return resultOf(refusal.get());
        }
        return passage.run(
                () -> tool.executeWithContext(checked(request, passage), forTool(context)),
                result -> !result.isError());
    }

    @Override
    public CompletableFuture<ToolExecutionResult> executeAsync(
            ToolExecutionRequest request, InvocationContext context) {
        Passage passage;
        try {
            passage = enter(request, context);
        } catch (IllegalStateException stop) {
            return stopped(stop);
        }
        CompletableFuture<ToolExecutionResult> result = passage.decided()
                .thenComposeAsync(
                        decided -> CurrentInvocation.callWith(context, () -> proceed(passage, request, context)),
                        executorFor(context));
        abandonAfter(result, passage);
        return result;
    }

    private CompletableFuture<ToolExecutionResult> proceed(
            Passage passage, ToolExecutionRequest request, InvocationContext context) {
        Optional<Refusal> refusal;
        try {
            refusal = passage.begin();
        } catch (CancellationException stop) {
            return stopped(stop);
        }
        if (refusal.isPresent()) {
            return CompletableFuture.completedFuture(resultOf(refusal.get()));
        }
        return CompletableFuture.completedFuture(checked(request, passage))
                .thenCompose(call -> start(call, forTool(context)))
                .whenComplete((result, error) -> passage.finish(result != null && !result.isError()));
    }

    /** A tool that can only block, as an MCP tool does, would otherwise fail after a person had allowed it. */
    private CompletableFuture<ToolExecutionResult> start(ToolExecutionRequest request, InvocationContext context) {
        try {
            Class<?> owner = tool.getClass()
                    .getMethod("executeAsync", ToolExecutionRequest.class, InvocationContext.class)
                    .getDeclaringClass();
            return owner == ToolExecutor.class
                    ? CompletableFuture.completedFuture(tool.executeWithContext(request, context))
                    : tool.executeAsync(request, context);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("every ToolExecutor has executeAsync", e);
        }
    }

    private Passage enter(ToolExecutionRequest request, InvocationContext context) {
        if (service == null && Parameters.runToClose(context).isPresent()) {
            throw new IllegalStateException(
                    "ApprovalGate.closing(run) needs a service that comes from gate.around(YourService.class)");
        }
        Passage passage =
                entrance.enter(Parameters.runIn(context), Objects.requireNonNullElse(request.arguments(), ""));
        abandonAfter(givenUp(context), passage);
        return passage;
    }

    private CompletableFuture<?> givenUp(InvocationContext context) {
        CompletableFuture<?> parent = Parameters.parentGivenUp(context);
        return service == null ? parent : CompletableFuture.anyOf(parent, service.givenUp(context));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to wait for it.
    private static void abandonAfter(CompletableFuture<?> end, Passage passage) {
        end.whenComplete((result, error) -> passage.abandon());
    }

    /** An asynchronous service has the opposite defaults: it goes on after wrong arguments, and stops at other errors. */
    private CompletableFuture<ToolExecutionResult> stopped(RuntimeException cause) {
        return CompletableFuture.failedFuture(service == null ? cause : new StopAgent(cause));
    }

    private Executor executorFor(InvocationContext context) {
        return CapturedContextSupport.restoringIn(
                service == null ? DefaultExecutorProvider.getDefaultExecutor() : service.effectiveToolExecutor(),
                context);
    }

    private static ToolExecutor innermost(ToolExecutor tool) {
        return tool instanceof GatedExecutor inner ? innermost(inner.tool) : tool;
    }

    private static ToolExecutionRequest checked(ToolExecutionRequest request, Passage passage) {
        return request.toBuilder().arguments(passage.arguments()).build();
    }

    private InvocationContext forTool(InvocationContext context) {
        return Parameters.forTool(context, givenUp(context));
    }

    /** As an error, it goes to the model even if the tool returns immediately. */
    private static ToolExecutionResult resultOf(Refusal refusal) {
        return ToolExecutionResult.builder()
                .isError(refusal.isError())
                .resultText(refusal.forModel())
                .build();
    }
}
