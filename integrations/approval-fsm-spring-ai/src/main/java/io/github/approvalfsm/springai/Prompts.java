package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.StringUtils;

/** Replaces and checks the tools that a prompt offers. */
final class Prompts {
    private Prompts() {}

    static Prompt withEachTool(Prompt prompt, UnaryOperator<ToolCallback> change) {
        List<ToolCallback> tools = toolsOf(prompt).stream().map(change).toList();
        if (tools.isEmpty() || !(prompt.getOptions() instanceof ToolCallingChatOptions options)) {
            return prompt;
        }
        return new Prompt(
                prompt.getInstructions(),
                Version1.IN_USE
                        ? Version1.with(options, tools)
                        : options.mutate().toolCallbacks(tools).build());
    }

    /** Fails unless whoever holds {@code prompt} would pass the gate with each call in {@code response}. */
    static void requireGated(Gate gate, Prompt prompt, @Nullable ChatResponse response) {
        if (response != null) {
            response.getResults().stream()
                    .flatMap(generation -> generation.getOutput().getToolCalls().stream())
                    .map(AssistantMessage.ToolCall::name)
                    // A later piece of a streamed call has no name.
                    .filter(StringUtils::hasText)
                    .forEach(name -> requireGated(gate, toolsOf(prompt), name));
        }
    }

    private static void requireGated(Gate gate, List<ToolCallback> tools, String name) {
        // A manager may look a name that was not offered up among the application's beans, and run that tool.
        ToolCallback called = tools.stream()
                .filter(tool -> tool.getToolDefinition().name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("the request offers no ToolCallback named " + name));
        if (!GatedTool.isBehind(gate, called)) {
            throw new IllegalStateException("the tool " + name + " would run ungated, since the agent, loop or advisor"
                    + " that runs it holds it unwrapped. Wrap it with this gate's around(tool), or wrap the"
                    + " ToolCallingManager that runs it in place of the ChatClient");
        }
    }

    private static List<ToolCallback> toolsOf(Prompt prompt) {
        return prompt.getOptions() instanceof ToolCallingChatOptions options
                ? Objects.requireNonNullElse(options.getToolCallbacks(), List.of())
                : List.of();
    }
}
