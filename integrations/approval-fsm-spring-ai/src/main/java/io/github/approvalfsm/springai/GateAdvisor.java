package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import reactor.core.publisher.Flux;

/**
 * Puts each tool of a request behind the gate, on the request's way to whatever will run the tools. The one next to the
 * model also stops a call of any other tool.
 */
record GateAdvisor(Gate gate, int order) implements CallAdvisor, StreamAdvisor {
    private static final int BEFORE_TOOL_ADVISOR = HIGHEST_PRECEDENCE + 299;
    private static final int BEFORE_MODEL = LOWEST_PRECEDENCE - 1;

    /** Other advisors may add tools, and either a tool advisor or the model may run them, so there are three. */
    static List<Advisor> allFor(Gate gate) {
        return List.of(
                new GateAdvisor(gate, HIGHEST_PRECEDENCE),
                new GateAdvisor(gate, BEFORE_TOOL_ADVISOR),
                new GateAdvisor(gate, BEFORE_MODEL));
    }

    @Override
    public String getName() {
        return "ApprovalGate";
    }

    @Override
    public int getOrder() {
        return order;
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        ChatClientRequest gated = gated(request);
        if (order != BEFORE_MODEL) {
            return chain.nextCall(gated);
        }
        ChatClientRequest looped = takenOver(gated);
        return looped == null
                ? checked(gated, chain.nextCall(gated))
                : ToolLoop.forModelOf(chain.getCallAdvisors())
                        .call(looped, turn -> checked(turn, chain.copy(this).nextCall(turn)));
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Flux.defer(() -> {
            ChatClientRequest gated = gated(request);
            if (order != BEFORE_MODEL) {
                return chain.nextStream(gated);
            }
            ChatClientRequest looped = takenOver(gated);
            if (looped == null) {
                return chain.nextStream(gated).map(chunk -> checked(gated, chunk));
            }
            return ToolLoop.forModelOf(chain.getStreamAdvisors()).stream(
                    looped, turn -> chain.copy(this).nextStream(turn).map(chunk -> checked(turn, chunk)));
        });
    }

    private ChatClientRequest gated(ChatClientRequest request) {
        if (!(request.prompt().getOptions() instanceof ToolCallingChatOptions options)) {
            return request;
        }
        Collection<?> names = Version1.IN_USE ? Version1.toolNamesIn(options) : List.of();
        if (!names.isEmpty()) {
            throw new IllegalStateException(
                    "tools that are given by name cannot be gated; pass " + names + " as ToolCallback objects");
        }
        List<ToolCallback> tools = Objects.requireNonNullElse(options.getToolCallbacks(), List.of());
        List<ToolCallback> gated =
                tools.stream().map(tool -> GatedTool.of(gate, tool)).toList();
        if (gated.equals(tools)) {
            return request;
        }
        Prompt prompt = new Prompt(request.prompt().getInstructions(), with(options, gated));
        return request.mutate().prompt(prompt).build();
    }

    /** Options have setters in Spring AI 1.1 and builders in 2.0, and neither version has the other's. */
    static ChatOptions with(ToolCallingChatOptions options, List<ToolCallback> tools) {
        return Version1.IN_USE
                ? Version1.with(options, tools)
                : options.mutate().toolCallbacks(tools).build();
    }

    /** Returns the request for a {@link ToolLoop}, or null if the model would run no tool itself. */
    private static @Nullable ChatClientRequest takenOver(ChatClientRequest request) {
        ChatOptions options =
                Version1.IN_USE ? Version1.withoutToolRuns(request.prompt().getOptions()) : null;
        return options == null
                ? null
                : request.mutate()
                        .prompt(new Prompt(request.prompt().getInstructions(), options))
                        .build();
    }

    private static ChatClientResponse checked(ChatClientRequest request, ChatClientResponse response) {
        ChatResponse turn = response.chatResponse();
        if (turn != null) {
            GatedManager.requireOffered(turn, request.prompt().getOptions());
        }
        return response;
    }
}
