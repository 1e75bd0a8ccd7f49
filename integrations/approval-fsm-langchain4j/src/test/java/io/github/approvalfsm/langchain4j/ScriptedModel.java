package io.github.approvalfsm.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatModelStreamingEvent;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import io.github.approvalfsm.gatesuite.Script;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.SubmissionPublisher;
import java.util.stream.Collectors;

/** Follows a script, with one id for all calls. */
record ScriptedModel(Script script) implements ChatModel {
    @Override
    public ChatResponse doChat(ChatRequest request) {
        List<ToolExecutionRequest> calls = script.next().stream()
                .map(call -> ToolExecutionRequest.builder()
                        .id("call_0")
                        .name(call.tool())
                        .arguments(call.arguments())
                        .build())
                .toList();
        String results = request.messages().stream()
                .filter(ToolExecutionResultMessage.class::isInstance)
                .map(result -> ((ToolExecutionResultMessage) result).text())
                .collect(Collectors.joining("\n", "The model heard: ", ""));
        return ChatResponse.builder()
                .aiMessage(calls.isEmpty() ? AiMessage.from(results) : AiMessage.from(calls))
                .build();
    }

    @Override
    public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
        return CompletableFuture.completedFuture(doChat(request));
    }

    /** Returns the same model, calling back on threads of its own as an HTTP client does. */
    StreamingChatModel streaming() {
        return new StreamingChatModel() {
            @Override
            public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
                new Thread(() -> {
                            try {
                                handler.onCompleteResponse(ScriptedModel.this.doChat(request));
                            } catch (RuntimeException e) {
                                handler.onError(e);
                            }
                        })
                        .start();
            }

            @Override
            public Flow.Publisher<ChatModelStreamingEvent> doChat(ChatRequest request) {
                return subscriber -> {
                    try (var events = new SubmissionPublisher<ChatModelStreamingEvent>()) {
                        events.subscribe(subscriber);
                        ChatResponse response = ScriptedModel.this.doChat(request);
                        if (!response.aiMessage().hasToolExecutionRequests()) {
                            events.submit(
                                    new PartialResponse(response.aiMessage().text()));
                        }
                        events.submit(new CompleteResponse(response));
                    }
                };
            }
        };
    }
}
