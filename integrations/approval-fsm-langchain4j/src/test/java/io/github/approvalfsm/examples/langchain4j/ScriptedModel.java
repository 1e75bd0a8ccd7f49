package io.github.approvalfsm.examples.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes its scripted calls, all under one call id, and then answers with their results, one a line. */
final class ScriptedModel implements ChatModel {
    private final Queue<AiMessage> turns = new ConcurrentLinkedQueue<>();

    /** Adds a turn that calls {@code tool} once for each of {@code arguments}. */
    ScriptedModel calls(String tool, String... arguments) {
        turns.add(AiMessage.from(Stream.of(arguments)
                .map(json -> ToolExecutionRequest.builder()
                        .id("call_0")
                        .name(tool)
                        .arguments(json)
                        .build())
                .toList()));
        return this;
    }

    int turnsLeft() {
        return turns.size();
    }

    @Override
    public ChatResponse doChat(ChatRequest request) {
        String results = request.messages().stream()
                .filter(ToolExecutionResultMessage.class::isInstance)
                .map(result -> ((ToolExecutionResultMessage) result).text())
                .collect(Collectors.joining("\n"));
        return ChatResponse.builder()
                .aiMessage(turns.isEmpty() ? AiMessage.from(results) : turns.remove())
                .build();
    }

    @Override
    public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
        return CompletableFuture.completedFuture(doChat(request));
    }
}
