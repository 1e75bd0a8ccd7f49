package io.github.approvalfsm.agentscope;

import io.agentscope.core.message.ToolResultBlock;
import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.ToolCallParam;
import io.github.approvalfsm.gate.AskUser;
import java.util.Map;
import reactor.core.publisher.Mono;

/** Only publishes the definition. The gate in front of it knows it by its class, and gives each call its result. */
final class AskUserTool implements AgentTool {
    @Override
    public String getName() {
        return AskUser.NAME;
    }

    @Override
    public String getDescription() {
        return AskUser.DESCRIPTION;
    }

    @Override
    public Map<String, Object> getParameters() {
        return AskUser.schemaAsMap();
    }

    @Override
    public boolean isReadOnly() {
        return true;
    }

    @Override
    public Mono<ToolResultBlock> callAsync(ToolCallParam param) {
        return Mono.error(new IllegalStateException("ask_user works only behind its gate"));
    }
}
