package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.Refusal;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.definition.ToolDefinition;

/** Gates the tools of each turn as they are about to run. */
record GatedManager(Gate gate, ToolCallingManager manager) implements ToolCallingManager {
    @Override
    public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
        return manager.resolveToolDefinitions(options);
    }

    @Override
    public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
        AtomicBoolean refused = new AtomicBoolean();
        Function<Refusal, String> wording = refusal -> {
            refused.set(true);
            return refusal.forModel();
        };
        Prompt gated = Prompts.withEachTool(prompt, tool -> GatedTool.of(gate, tool, wording));
        Prompts.requireGated(gate, gated, response);
        ToolExecutionResult result = manager.executeToolCalls(gated, response);
        // A refusal goes to the model even from a tool whose result goes straight to the user.
        return refused.get()
                ? ToolExecutionResult.builder()
                        .conversationHistory(result.conversationHistory())
                        .build()
                : result;
    }
}
