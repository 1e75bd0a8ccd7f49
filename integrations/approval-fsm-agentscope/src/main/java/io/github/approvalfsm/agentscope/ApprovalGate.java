package io.github.approvalfsm.agentscope;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.Agent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.event.AgentEvent;
import io.agentscope.core.middleware.ActingInput;
import io.agentscope.core.middleware.MiddlewareBase;
import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.Toolkit;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolPolicy;
import java.util.Objects;
import java.util.function.Function;
import reactor.core.publisher.Flux;

/**
 * Applies a {@link ToolPolicy} to the tools of AgentScope Java. Put the run in each call's {@link RuntimeContext}, under
 * {@link #RUN}. One gate serves any number of runs and threads.
 *
 * <p>A waiting call holds no thread, and an approved one runs on Reactor's {@code boundedElastic} scheduler. The request
 * is withdrawn if the call is disposed, the agent is interrupted, or AgentScope's tool timeout passes, which by default
 * is 5 minutes. If the run is closed, the gate interrupts the agent.
 */
public final class ApprovalGate {
    /** The key of the {@link io.github.approvalfsm.ApprovalRun} in the runtime context. */
    public static final String RUN = Gate.RUN;

    private final Gate gate;

    private ApprovalGate(Gate gate) {
        this.gate = gate;
    }

    /** Returns a gate that applies {@code policy}. */
    public static ApprovalGate of(ToolPolicy policy) {
        return new ApprovalGate(new Gate(policy));
    }

    /**
     * Gates every tool of the agents that {@code builder} builds, including those that are registered later.
     *
     * @return the same builder
     */
    public ReActAgent.Builder around(ReActAgent.Builder builder) {
        return builder.middleware(new BeforeActing());
    }

    /**
     * Gates the tools that {@code toolkit} holds now, MCP tools included. Their groups and preset parameters stay.
     *
     * @return the same toolkit
     */
    public Toolkit around(Toolkit toolkit) {
        Internals.toolsOf(Objects.requireNonNull(toolkit, "toolkit is null")).replaceAll((name, tool) -> around(tool));
        return toolkit;
    }

    /** Returns one tool behind this gate. */
    public AgentTool around(AgentTool tool) {
        return GatedTool.of(gate, Objects.requireNonNull(tool, "tool is null"));
    }

    /** Returns a new toolkit of gated tools. Each may be an object with {@code @Tool} methods or an {@link AgentTool}. */
    public Toolkit around(Object... tools) {
        Toolkit toolkit = new Toolkit();
        for (Object tool : tools) {
            toolkit.registerTool(tool);
        }
        return around(toolkit);
    }

    private final class BeforeActing implements MiddlewareBase {
        @Override
        public Flux<AgentEvent> onActing(
                Agent agent, RuntimeContext context, ActingInput input, Function<ActingInput, Flux<AgentEvent>> next) {
            return Flux.defer(() -> {
                // An error of a tool would only be passed to the model, so the host hears of this here.
                if (Contexts.runIn(context) == null) {
                    throw new IllegalStateException("the RuntimeContext holds no ApprovalRun under ApprovalGate.RUN");
                }
                around(((ReActAgent) agent).getToolkit());
                return next.apply(input);
            });
        }
    }
}
