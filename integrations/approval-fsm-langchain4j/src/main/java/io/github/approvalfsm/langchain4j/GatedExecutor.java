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
        ToolSpecification specification,
        ToolExecutor tool,
        @Nullable GatedService service) implements ToolExecutor {

    static AiServiceTool around(Gate gate, AiServiceTool tool, @Nullable GatedService service) {
        return tool.toBuilder()
                .toolExecutor(of(gate, tool.toolSpecification(), tool.toolExecutor(), service))
                .build();
    }

    static GatedExecutor of(
            Gate gate, ToolSpecification specification, ToolExecutor tool, @Nullable GatedService service) {
        if (!(tool instanceof GatedExecutor inner)) {
            return new GatedExecutor(gate, specification, tool, service);
        }
        GatedExecutor joined = of(inner.gate, specification, inner.tool, service);
        return inner.gate == gate ? joined : new GatedExecutor(gate, specification, joined, service);
    }

    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
        throw new IllegalStateException("no ApprovalRun comes with execute; call executeWithContext");
    }

    @Override
    public ToolExecutionResult executeWithContext(ToolExecutionRequest request, InvocationContext context) {
        Arguments arguments = new Arguments(specification, innermost(), request, context);
        Passage passage;
        Optional<Refusal> refusal;
        try {
            passage = enter(arguments, context);
            passage.await();
            refusal = passage.begin();
        } catch (IllegalStateException stop) {
            throw new StopAgent(stop);
        }
        if (refusal.isPresent()) {
            return resultOf(refusal.get());
        }
        return passage.run(
                call -> tool.executeWithContext(arguments.requestFor(call), passedOn(context)),
                result -> !result.isError());
    }

    @Override
    public CompletableFuture<ToolExecutionResult> executeAsync(
            ToolExecutionRequest request, InvocationContext context) {
        Arguments arguments = new Arguments(specification, innermost(), request, context);
        Passage passage;
        try {
            passage = enter(arguments, context);
        } catch (IllegalStateException stop) {
            return stopped(stop);
        }
        CompletableFuture<ToolExecutionResult> result = passage.decided()
                .thenComposeAsync(
                        decided -> CurrentInvocation.callWith(context, () -> proceed(passage, arguments, context)),
                        executorFor(context));
        abandonAfter(result, passage);
        return result;
    }

    private CompletableFuture<ToolExecutionResult> proceed(
            Passage passage, Arguments arguments, InvocationContext context) {
        Optional<Refusal> refusal;
        try {
            refusal = passage.begin();
        } catch (CancellationException stop) {
            return stopped(stop);
        }
        if (refusal.isPresent()) {
            return CompletableFuture.completedFuture(resultOf(refusal.get()));
        }
        return CompletableFuture.completedFuture(passage.call())
                .thenCompose(call -> start(arguments.requestFor(call), passedOn(context)))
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

    private Passage enter(Arguments arguments, InvocationContext context) {
        Object found = Parameters.runIn(context);
        if (found instanceof GatedService.OwnedRun owned) {
            if (service == null) {
                throw new IllegalStateException(
                        "ApprovalGate.closing(run) needs a service that comes from gate.around(YourService.class)");
            }
            found = owned.run();
        }
        Passage passage = gate.enter(found, specification.name(), arguments.sent(), arguments::read);
        if (service != null) {
            abandonAfter(service.endOf(context), passage);
        }
        return passage;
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

    private ToolExecutor innermost() {
        return tool instanceof GatedExecutor inner ? inner.innermost() : tool;
    }

    private InvocationContext passedOn(InvocationContext context) {
        return tool instanceof GatedExecutor ? context : Parameters.withoutRun(context);
    }

    /** As an error, it goes to the model even if the tool returns immediately. */
    private static ToolExecutionResult resultOf(Refusal refusal) {
        return ToolExecutionResult.builder()
                .isError(true)
                .resultText(refusal.forModel())
                .build();
    }
}
