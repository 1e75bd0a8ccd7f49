package io.github.approvalfsm.agentscope;

import io.agentscope.core.message.ToolResultBlock;
import io.agentscope.core.permission.PermissionContextState;
import io.agentscope.core.permission.PermissionDecision;
import io.agentscope.core.permission.PermissionRule;
import io.agentscope.core.tool.ToolBase;
import io.agentscope.core.tool.ToolCallParam;
import io.agentscope.core.tool.mcp.McpTool;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

/** A gated tool that stays a {@link ToolBase}, because AgentScope applies its permission rules to no other kind. */
final class RuledTool extends ToolBase {
    final GatedTool gated;
    private final ToolBase tool;

    RuledTool(ToolBase tool, GatedTool gated) {
        super(
                tool.getName(),
                tool.getDescription(),
                tool.getParameters(),
                tool.isReadOnly(),
                tool.isConcurrencySafe(),
                tool.isMcp(),
                tool.getMcpName(),
                // AgentScope would hand an external tool's call to the host without calling the gate.
                false,
                tool.isStateInjected());
        this.tool = tool;
        this.gated = gated;
    }

    @Override
    public Mono<ToolResultBlock> callAsync(ToolCallParam param) {
        return gated.callAsync(param);
    }

    @Override
    public Mono<PermissionDecision> checkPermissions(Map<String, Object> input, PermissionContextState context) {
        // An MCP tool that writes would pause the agent for a confirmation, which is the gate's work now.
        boolean onlyWantsConfirming = tool.getClass() == McpTool.class && !tool.isReadOnly();
        return onlyWantsConfirming ? super.checkPermissions(input, context) : tool.checkPermissions(input, context);
    }

    @Override
    public boolean matchRule(String ruleContent, Map<String, Object> input) {
        return tool.matchRule(ruleContent, input);
    }

    @Override
    public List<PermissionRule> generateSuggestions(Map<String, Object> input) {
        return tool.generateSuggestions(input);
    }

    @Override
    public Boolean getStrict() {
        return tool.getStrict();
    }

    @Override
    public Map<String, Object> getOutputSchema() {
        return tool.getOutputSchema();
    }
}
