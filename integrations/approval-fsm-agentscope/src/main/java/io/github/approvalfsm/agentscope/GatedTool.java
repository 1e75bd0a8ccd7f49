package io.github.approvalfsm.agentscope;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.interruption.InterruptControl;
import io.agentscope.core.interruption.InterruptSource;
import io.agentscope.core.message.TextBlock;
import io.agentscope.core.message.ToolResultBlock;
import io.agentscope.core.message.ToolResultState;
import io.agentscope.core.model.ToolSchema;
import io.agentscope.core.state.AgentState;
import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.ToolBase;
import io.agentscope.core.tool.ToolCallParam;
import io.agentscope.core.tool.ToolSuspendException;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.Passage;
import io.github.approvalfsm.gate.Refusal;
import io.github.approvalfsm.gate.ToolGate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** One tool behind a gate. */
record GatedTool(Gate gate, AgentTool tool) implements AgentTool {
    /** An interrupt only sets a flag, which AgentScope reads between the agent's steps. */
    private static final Duration INTERRUPT_POLL = Duration.ofMillis(200);

    static AgentTool of(Gate gate, AgentTool tool) {
        if (isBehind(gate, tool)) {
            return tool;
        }
        // The gate must know every tool's name before any call, to tell when a rule just misses one.
        gate.forTool(tool.getName());
        GatedTool gated = new GatedTool(gate, tool);
        return tool instanceof ToolBase ruled ? new RuledTool(ruled, gated) : gated;
    }

    static boolean isBehind(Gate gate, AgentTool tool) {
        GatedTool layer = gateOf(tool);
        return layer != null && (layer.gate == gate || isBehind(gate, layer.tool));
    }

    static AgentTool innermost(AgentTool tool) {
        GatedTool layer = gateOf(tool);
        return layer == null ? tool : innermost(layer.tool);
    }

    /** A toolkit that has a default context hands on the caller's only as a store within another. */
    @SuppressWarnings({"deprecation", "removal"})
    static @Nullable ApprovalRun runIn(@Nullable RuntimeContext context) {
        return context == null ? null : context.asToolExecutionContext().get(Gate.RUN, ApprovalRun.class);
    }

    private static @Nullable GatedTool gateOf(AgentTool tool) {
        if (tool instanceof RuledTool ruled) {
            return ruled.gated;
        }
        return tool instanceof GatedTool gated ? gated : null;
    }

    /** AgentScope calls this for a whole turn at once and subscribes one by one, so nothing may happen before that. */
    @Override
    public Mono<ToolResultBlock> callAsync(ToolCallParam param) {
        return Mono.defer(() -> {
            InterruptControl interrupts = interruptsOf(param);
            Arguments arguments = new Arguments(innermost(tool), param);
            ApprovalRun run = runIn(param.getRuntimeContext());
            Passage passage;
            try {
                ToolGate entrance = innermost(tool) instanceof AskUserTool
                        ? gate.forQuestions()
                        : gate.forTool(getName(), Arguments.toJson(publishedSchema(param)))
                                .withParameters(Internals.parametersOf(innermost(tool)));
                passage = entrance.enter(run, arguments.fromModel(), arguments.presets());
            } catch (IllegalStateException stop) {
                return stopped(stop, run, interrupts);
            }
            return decision(passage, interrupts)
                    .then(Mono.defer(() -> proceed(passage, arguments, run, interrupts)))
                    .doFinally(signal -> passage.abandon());
        });
    }

    /** A toolkit may tell the model of more parameters than the tool knows, through an {@code ExtendedModel}. */
    private Map<String, Object> publishedSchema(ToolCallParam param) {
        List<ToolSchema> published = param.getAgent() instanceof ReActAgent agent
                ? agent.getToolkit().getToolSchemas()
                : List.of();
        return published.stream()
                .filter(schema -> schema.getName().equals(getName()))
                .map(ToolSchema::getParameters)
                .findFirst()
                .orElseGet(this::getParameters);
    }

    private static Mono<?> decision(Passage passage, InterruptControl interrupts) {
        CompletableFuture<Void> decided = passage.decided();
        if (decided.isDone()) {
            return Mono.empty();
        }
        return Flux.interval(INTERRUPT_POLL)
                .doOnNext(tick -> abandonIfInterrupted(passage, interrupts))
                .takeUntilOther(Mono.fromFuture(decided))
                .then()
                .publishOn(Schedulers.boundedElastic());
    }

    private Mono<ToolResultBlock> proceed(
            Passage passage, Arguments arguments, @Nullable ApprovalRun run, InterruptControl interrupts) {
        abandonIfInterrupted(passage, interrupts);
        Optional<Refusal> refusal;
        try {
            refusal = passage.begin();
        } catch (CancellationException stop) {
            return stopped(stop, run, interrupts);
        }
        if (refusal.isPresent()) {
            String result = refusal.get().forModel();
            return Mono.just(refusal.get().isError() ? ToolResultBlock.error(result) : ToolResultBlock.text(result));
        }
        if (tool instanceof ToolBase ruled && ruled.isExternalTool()) {
            return Mono.error(new ToolSuspendException());
        }
        return Mono.defer(() -> tool.callAsync(arguments.paramWith(passage.arguments())))
                .doOnSuccess(result -> passage.finish(result != null && !isError(result)))
                // A suspended call is handed to the host, so nobody here knows how it goes.
                .doOnError(error -> !(error instanceof ToolSuspendException), error -> passage.finish(false))
                .doOnCancel(() -> passage.finish(false));
    }

    /** AgentScope turns a tool's exception into text with this start, and gives it no state. */
    private static boolean isError(ToolResultBlock result) {
        return result.getState() == ToolResultState.ERROR
                || result.getOutput().stream()
                        .limit(1)
                        .anyMatch(block -> block instanceof TextBlock text
                                && text.getText().startsWith("Error: "));
    }

    private static void abandonIfInterrupted(Passage passage, InterruptControl interrupts) {
        if (interrupts.isInterrupted()) {
            passage.abandon();
        }
    }

    /** No error of a tool stops an agent, but an interrupt does. */
    private static Mono<ToolResultBlock> stopped(
            IllegalStateException why, @Nullable ApprovalRun run, InterruptControl interrupts) {
        if ((run == null || !run.isOpen()) && !interrupts.isInterrupted()) {
            interrupts.trigger(InterruptSource.USER, null);
        }
        return Mono.just(ToolResultBlock.error("The tool was not run: " + why.getMessage()));
    }

    private static InterruptControl interruptsOf(ToolCallParam param) {
        AgentState state = RuntimeContext.resolveAgentState(param.getRuntimeContext(), param.getAgent());
        return state == null ? new InterruptControl() : state.interruptControl();
    }

    @Override
    public String getName() {
        return tool.getName();
    }

    @Override
    public String getDescription() {
        return tool.getDescription();
    }

    @Override
    public Map<String, Object> getParameters() {
        return tool.getParameters();
    }

    @Override
    public Boolean getStrict() {
        return tool.getStrict();
    }

    @Override
    public Map<String, Object> getOutputSchema() {
        return tool.getOutputSchema();
    }

    @Override
    public boolean isReadOnly() {
        return tool.isReadOnly();
    }
}
