package io.github.approvalfsm.agentscope;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.Toolkit;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolPolicy;
import java.util.Objects;

/**
 * Applies a {@link ToolPolicy} to the tools of AgentScope Java. Put the run in each call's {@link RuntimeContext}, under
 * {@link #RUN}. One gate serves any number of runs and threads.
 *
 * <p>A waiting call holds no thread, and an approved one runs on Reactor's {@code boundedElastic} scheduler. The request
 * is withdrawn if the call is disposed, the agent is interrupted, or AgentScope's tool timeout passes, which by default
 * is 5 minutes. If the run is closed, the gate interrupts the agent.
 */
public final class ApprovalGate {
    /**
     * The key of the {@link io.github.approvalfsm.ApprovalRun} in the runtime context. Tools find it there too, so a
     * sub-agent that is handed that context asks in the same run. AgentScope does not send it to MCP servers.
     */
    public static final String RUN = Gate.RUN;

    private final Gate gate;

    private ApprovalGate(Gate gate) {
        this.gate = gate;
    }

    /**
     * Returns a gate that applies {@code policy}.
     *
     * @throws IllegalStateException if AgentScope is older than 2.0.0, or its toolkits cannot be gated
     */
    public static ApprovalGate of(ToolPolicy policy) {
        try {
            Class.forName("io.agentscope.core.middleware.MiddlewareBase");
            Class.forName("io.agentscope.core.tool.ToolkitAware");
            Class.forName("io.agentscope.core.hook.Hook");
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("the gate needs AgentScope 2.0.0 or later, which has " + e.getMessage(), e);
        }
        Toolkits.requireSupported();
        return new ApprovalGate(new Gate(policy));
    }

    /**
     * Gates every tool of the agents that {@code builder} builds, including those that are registered later. So are
     * the tools of a copy that {@code Builder.fromAgent} makes, unless it is given both a new toolkit and new
     * generate options, which leaves nothing of this agent to know it by.
     *
     * @return the same builder
     */
    public ReActAgent.Builder around(ReActAgent.Builder builder) {
        return GateMiddleware.addTo(builder, gate);
    }

    /**
     * Gates the tools that {@code toolkit} holds now, MCP tools included. Their groups and preset parameters stay.
     *
     * @return the same toolkit
     */
    public Toolkit around(Toolkit toolkit) {
        Toolkits.gateNow(gate, Objects.requireNonNull(toolkit, "toolkit is null"));
        return toolkit;
    }

    /** Returns one tool behind this gate. */
    public AgentTool around(AgentTool tool) {
        return GatedTool.of(gate, Objects.requireNonNull(tool, "tool is null"));
    }

    /**
     * Returns the tool {@code ask_user}, with which the model asks the run's requester a question and waits for the
     * answer. It is behind this gate already. Of the policy's rules, only those that deny apply to it.
     */
    public AgentTool askUserTool() {
        return around(new AskUserTool());
    }

    /** Returns a new toolkit of gated tools. Each may be an object with {@code @Tool} methods or an {@link AgentTool}. */
    public Toolkit around(Object... tools) {
        Toolkit toolkit = new Toolkit();
        for (Object tool : tools) {
            toolkit.registerTool(tool);
        }
        return around(toolkit);
    }
}
