package io.github.approvalfsm.agentscope;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.Agent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.event.AgentEvent;
import io.agentscope.core.middleware.ActingInput;
import io.agentscope.core.middleware.MiddlewareBase;
import io.agentscope.core.tool.Toolkit;
import io.agentscope.core.tool.ToolkitAware;
import io.github.approvalfsm.gate.Gate;
import java.util.function.Function;
import reactor.core.publisher.Flux;

/** Gates an agent's toolkit while the agent is built, before anyone can copy it. */
record GateMiddleware(Gate gate, ReActAgent.Builder builder) implements MiddlewareBase, ToolkitAware {
    static ReActAgent.Builder addTo(ReActAgent.Builder builder, Gate gate) {
        return builder.middleware(new GateMiddleware(gate, builder));
    }

    @Override
    public void rebindToolkit(Toolkit toolkit) {
        Toolkits.gateFromNowOn(gate, toolkit);
        Copies.mark(builder, gate);
    }

    @Override
    public Flux<AgentEvent> onActing(
            Agent agent, RuntimeContext context, ActingInput input, Function<ActingInput, Flux<AgentEvent>> next) {
        return Flux.defer(() -> {
            // An error of a tool would only be passed to the model, so the host hears of this here.
            if (GatedTool.runIn(context) == null) {
                throw new IllegalStateException("the RuntimeContext holds no ApprovalRun under ApprovalGate.RUN");
            }
            // This changes nothing, unless a version of AgentScope has built the agent without rebindToolkit.
            Toolkits.gateFromNowOn(gate, ((ReActAgent) agent).getToolkit());
            return next.apply(input);
        });
    }
}
