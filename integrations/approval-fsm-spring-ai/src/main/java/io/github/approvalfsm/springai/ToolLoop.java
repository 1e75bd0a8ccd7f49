package io.github.approvalfsm.springai;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientMessageAggregator;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.ai.support.UsageCalculator;
import org.springframework.util.ReflectionUtils;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/**
 * Runs a request's tools in place of a Spring AI 1.1 model. The model would run any bean whose name it was given, and no
 * advisor would see that call.
 */
record ToolLoop(ToolCallingManager manager) {
    /** Uses the model's own manager where it can be found, so that its error handling and observations hold. */
    static ToolLoop forModelOf(List<? extends Advisor> chain) {
        ChatModel model = fieldOf(chain.get(chain.size() - 1), ChatModel.class);
        ToolCallingManager own = model == null ? null : fieldOf(model, ToolCallingManager.class);
        return new ToolLoop(own == null ? ToolCallingManager.builder().build() : own);
    }

    ChatClientResponse call(ChatClientRequest first, Function<ChatClientRequest, ChatClientResponse> model) {
        ChatClientRequest request = first;
        ChatClientResponse response = model.apply(request);
        while (callsTools(response)) {
            ToolExecutionResult result = manager.executeToolCalls(request.prompt(), turnOf(response));
            if (result.returnDirect()) {
                return direct(response, result);
            }
            request = following(request, result);
            response = withUsageOf(response, model.apply(request));
        }
        return response;
    }

    Flux<ChatClientResponse> stream(
            ChatClientRequest request, Function<ChatClientRequest, Flux<ChatClientResponse>> model) {
        AtomicReference<@Nullable ChatClientResponse> whole = new AtomicReference<>();
        return new ChatClientMessageAggregator()
                .aggregateChatClientResponse(model.apply(request), whole::set)
                .filter(chunk -> !callsTools(chunk))
                .concatWith(Flux.defer(() -> {
                    ChatClientResponse response = whole.get();
                    return response != null && callsTools(response) ? runTools(request, response, model) : Flux.empty();
                }));
    }

    private Flux<ChatClientResponse> runTools(
            ChatClientRequest request,
            ChatClientResponse response,
            Function<ChatClientRequest, Flux<ChatClientResponse>> model) {
        return Flux.deferContextual(context -> {
                    ToolExecutionResult result;
                    try {
                        ToolCallReactiveContextHolder.setContext(context);
                        result = manager.executeToolCalls(request.prompt(), turnOf(response));
                    } finally {
                        ToolCallReactiveContextHolder.clearContext();
                    }
                    return result.returnDirect()
                            ? Flux.just(direct(response, result))
                            : stream(following(request, result), model).map(chunk -> withUsageOf(response, chunk));
                })
                .subscribeOn(Schedulers.boundedElastic());
    }

    private static boolean callsTools(ChatClientResponse response) {
        ChatResponse turn = response.chatResponse();
        return turn != null && turn.hasToolCalls();
    }

    private static ChatResponse turnOf(ChatClientResponse response) {
        return Objects.requireNonNull(response.chatResponse());
    }

    private static ChatClientRequest following(ChatClientRequest request, ToolExecutionResult result) {
        return request.mutate()
                .prompt(new Prompt(
                        result.conversationHistory(), request.prompt().getOptions()))
                .build();
    }

    private static ChatClientResponse direct(ChatClientResponse response, ToolExecutionResult result) {
        return response.mutate()
                .chatResponse(new ChatResponse(
                        ToolExecutionResult.buildGenerations(result),
                        turnOf(response).getMetadata()))
                .build();
    }

    /** A model that runs its own tools reports the tokens of all turns. */
    private static ChatClientResponse withUsageOf(ChatClientResponse earlier, ChatClientResponse response) {
        ChatResponse turn = response.chatResponse();
        if (turn == null) {
            return response;
        }
        ChatResponseMetadata own = turn.getMetadata();
        ChatResponseMetadata.Builder total = ChatResponseMetadata.builder()
                .id(own.getId())
                .model(own.getModel())
                .rateLimit(own.getRateLimit())
                .promptMetadata(own.getPromptMetadata())
                .usage(UsageCalculator.getCumulativeUsage(own.getUsage(), turnOf(earlier)));
        own.entrySet().forEach(entry -> total.keyValue(entry.getKey(), entry.getValue()));
        return response.mutate()
                .chatResponse(new ChatResponse(turn.getResults(), total.build()))
                .build();
    }

    private static <T> @Nullable T fieldOf(Object owner, Class<T> type) {
        Field field = ReflectionUtils.findField(owner.getClass(), null, type);
        return field != null && field.trySetAccessible() ? type.cast(ReflectionUtils.getField(field, owner)) : null;
    }
}
