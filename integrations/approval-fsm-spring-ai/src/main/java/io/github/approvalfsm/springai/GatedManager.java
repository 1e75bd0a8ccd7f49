package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.util.StringUtils;

/** Gates the tools of each turn as they are about to run. */
record GatedManager(Gate gate, ToolCallingManager manager) implements ToolCallingManager {
    @Override
    public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
        return manager.resolveToolDefinitions(options);
    }

    @Override
    public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
        ToolCallingChatOptions options = prompt.getOptions() instanceof ToolCallingChatOptions given
                ? given
                : ToolCallingChatOptions.builder().build();
        List<ToolCallback> tools = Objects.requireNonNullElse(options.getToolCallbacks(), List.of());
        requireOffered(response, options);

        AtomicBoolean refused = new AtomicBoolean();
        List<ToolCallback> gated = tools.stream()
                .map(tool -> GatedTool.of(gate, tool, refusal -> {
                    refused.set(true);
                    return refusal.forModel();
                }))
                .toList();
        ToolExecutionResult result = manager.executeToolCalls(
                new Prompt(prompt.getInstructions(), GateAdvisor.with(options, gated)), response);
        return refused.get()
                ? ToolExecutionResult.builder()
                        .conversationHistory(result.conversationHistory())
                        .build()
                : result;
    }

    /** The manager would look any other name up among the application's beans, and run that tool ungated. */
    static void requireOffered(ChatResponse response, @Nullable ChatOptions options) {
        List<ToolCallback> tools = options instanceof ToolCallingChatOptions given
                ? Objects.requireNonNullElse(given.getToolCallbacks(), List.of())
                : List.of();
        List<String> names =
                tools.stream().map(tool -> tool.getToolDefinition().name()).toList();
        response.getResults().stream()
                .flatMap(generation -> generation.getOutput().getToolCalls().stream())
                // A later piece of a streamed call has no name.
                .filter(call -> StringUtils.hasText(call.name()) && !names.contains(call.name()))
                .findFirst()
                .ifPresent(call -> {
                    throw new IllegalStateException("the request offers no ToolCallback named " + call.name());
                });
    }
}
