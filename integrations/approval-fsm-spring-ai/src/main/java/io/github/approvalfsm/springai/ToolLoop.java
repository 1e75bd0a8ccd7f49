package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientMessageAggregator;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.DefaultAroundAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.ai.support.UsageCalculator;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/**
 * Runs a request's tools in place of a Spring AI 1.1 model. The model would run any bean whose name it was given, and no
 * advisor would see that call.
 *
 * @param rest the advisors between the gate and the model, and the model's own
 */
record ToolLoop(Gate gate, List<? extends Advisor> rest, ObservationRegistry observations) {
    ChatClientResponse call(ChatClientRequest first) {
        ChatClientRequest request = first;
        ChatClientResponse response = chain().nextCall(request);
        while (callsTools(response)) {
            ToolExecutionResult result = runTools(request, response);
            if (result.returnDirect()) {
                return direct(response, result);
            }
            request = following(request, result);
            response = withUsageOf(response, chain().nextCall(request));
        }
        return response;
    }

    Flux<ChatClientResponse> stream(ChatClientRequest request) {
        AtomicReference<@Nullable ChatClientResponse> whole = new AtomicReference<>();
        return new ChatClientMessageAggregator()
                .aggregateChatClientResponse(chain().nextStream(request), whole::set)
                .filter(chunk -> !callsTools(chunk))
                .concatWith(Flux.defer(() -> {
                    ChatClientResponse response = whole.get();
                    return response != null && callsTools(response) ? streamOn(request, response) : Flux.empty();
                }));
    }

    private Flux<ChatClientResponse> streamOn(ChatClientRequest request, ChatClientResponse response) {
        return Flux.deferContextual(context -> {
                    ToolExecutionResult result;
                    try {
                        ToolCallReactiveContextHolder.setContext(context);
                        result = runTools(request, response);
                    } finally {
                        ToolCallReactiveContextHolder.clearContext();
                    }
                    return result.returnDirect()
                            ? Flux.just(direct(response, result))
                            : stream(following(request, result)).map(chunk -> withUsageOf(response, chunk));
                })
                .subscribeOn(Schedulers.boundedElastic());
    }

    /** A chain serves one turn, and before 1.1.3 that of a stream cannot be copied. */
    private DefaultAroundAdvisorChain chain() {
        return DefaultAroundAdvisorChain.builder(observations).pushAll(rest).build();
    }

    private ToolExecutionResult runTools(ChatClientRequest request, ChatClientResponse response) {
        Prompts.requireGated(gate, request.prompt(), turnOf(response));
        return Internals.managerBehind(rest).executeToolCalls(request.prompt(), turnOf(response));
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
}
