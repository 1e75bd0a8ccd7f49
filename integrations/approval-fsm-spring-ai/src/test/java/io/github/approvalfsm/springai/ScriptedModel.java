package io.github.approvalfsm.springai;

import io.github.approvalfsm.gatesuite.Script;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.DefaultUsage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.util.ClassUtils;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/** Follows a script, with one id for all calls. On Spring AI 1.1 it runs the tools itself, as that version's models do. */
record ScriptedModel(Script script, ToolCallingManager manager) implements ChatModel {
    static final boolean RUNS_TOOLS = ClassUtils.hasMethod(ToolCallingChatOptions.class, "getToolNames");

    ScriptedModel(Script script) {
        this(script, ToolCallingManager.builder().build());
    }

    @Override
    public ChatOptions getOptions() {
        return ToolCallingChatOptions.builder().build();
    }

    @Override
    public ChatResponse call(Prompt prompt) {
        ChatResponse response = new ChatResponse(
                List.of(new Generation(nextMessage(prompt))),
                ChatResponseMetadata.builder().usage(new DefaultUsage(10, 1)).build());
        if (!RUNS_TOOLS || isToldToRunNoTools(prompt) || !response.hasToolCalls()) {
            return response;
        }
        ToolExecutionResult result = manager.executeToolCalls(prompt, response);
        return result.returnDirect()
                ? new ChatResponse(ToolExecutionResult.buildGenerations(result))
                : call(new Prompt(result.conversationHistory(), prompt.getOptions()));
    }

    @Override
    public Flux<ChatResponse> stream(Prompt prompt) {
        return Flux.defer(() -> Flux.just(call(prompt))).subscribeOn(Schedulers.boundedElastic());
    }

    private static boolean isToldToRunNoTools(Prompt prompt) {
        return prompt.getOptions() instanceof ToolCallingChatOptions options
                && Boolean.FALSE.equals(new BeanWrapperImpl(options).getPropertyValue("internalToolExecutionEnabled"));
    }

    private AssistantMessage nextMessage(Prompt prompt) {
        List<AssistantMessage.ToolCall> calls = script.next().stream()
                .map(call -> new AssistantMessage.ToolCall("call_0", "function", call.tool(), call.arguments()))
                .toList();
        String results = prompt.getInstructions().stream()
                .filter(ToolResponseMessage.class::isInstance)
                .flatMap(message -> ((ToolResponseMessage) message).getResponses().stream())
                .map(ToolResponseMessage.ToolResponse::responseData)
                .collect(Collectors.joining("\n", "The model heard: ", ""));
        return AssistantMessage.builder()
                .content(calls.isEmpty() ? results : "")
                .toolCalls(calls)
                .build();
    }
}
