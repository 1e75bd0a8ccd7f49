package io.github.approvalfsm.agentscope;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.AgentBase;
import reactor.core.publisher.Mono;

/**
 * Gates the copies of a gated agent before they act. A copy inherits no middleware and no hook, so only a hook that
 * AgentScope gives to every new agent can reach it. It changes nothing in any other agent.
 */
@SuppressWarnings({"deprecation", "removal"}) // There is no such thing as middleware for every agent.
final class CopyHook implements io.agentscope.core.hook.Hook {
    static void install() {
        AgentBase.addSystemHook(new CopyHook());
    }

    @Override
    public <T extends io.agentscope.core.hook.HookEvent> Mono<T> onEvent(T event) {
        if (event.getType().name().startsWith("PRE_") && event.getAgent() instanceof ReActAgent agent) {
            Toolkits.gateIfCopied(agent.getToolkit());
        }
        return Mono.just(event);
    }
}
