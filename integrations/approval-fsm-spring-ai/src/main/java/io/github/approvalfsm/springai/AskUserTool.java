package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.AskUser;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

/** Only publishes the definition. The gate in front of it knows it by its class, and gives each call its result. */
final class AskUserTool implements ToolCallback {
    @Override
    public ToolDefinition getToolDefinition() {
        return ToolDefinition.builder()
                .name(AskUser.NAME)
                .description(AskUser.DESCRIPTION)
                .inputSchema(AskUser.SCHEMA)
                .build();
    }

    @Override
    public String call(String input) {
        throw new IllegalStateException("ask_user works only behind its gate");
    }
}
