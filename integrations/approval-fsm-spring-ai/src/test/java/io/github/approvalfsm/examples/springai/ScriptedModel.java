package io.github.approvalfsm.examples.springai;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;

/** Makes its scripted calls, all under one call id, and then answers with their results, one a line. */
final class ScriptedModel implements ChatModel {
    private final Queue<AssistantMessage> turns = new ConcurrentLinkedQueue<>();

    /** Adds a turn that calls {@code tool} once for each of {@code arguments}. */
    ScriptedModel calls(String tool, String... arguments) {
        List<AssistantMessage.ToolCall> calls = Stream.of(arguments)
                .map(json -> new AssistantMessage.ToolCall("call_0", "function", tool, json))
                .toList();
        turns.add(AssistantMessage.builder().content("").toolCalls(calls).build());
        return this;
    }

    int turnsLeft() {
        return turns.size();
    }

    @Override
    public ChatOptions getOptions() {
        return ToolCallingChatOptions.builder().build();
    }

    @Override
    public ChatResponse call(Prompt prompt) {
        String results = prompt.getInstructions().stream()
                .filter(ToolResponseMessage.class::isInstance)
                .flatMap(message -> ((ToolResponseMessage) message).getResponses().stream())
                .map(ToolResponseMessage.ToolResponse::responseData)
                .collect(Collectors.joining("\n"));
        return new ChatResponse(
                List.of(new Generation(turns.isEmpty() ? new AssistantMessage(results) : turns.remove())));
    }
}
