package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import java.lang.reflect.Method;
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
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.ReflectionUtils;
import reactor.core.publisher.Flux;

/** Puts each tool of a request behind the gate, on the request's way to whatever will run the tools. */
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
        return chain.nextCall(gated(request));
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Flux.defer(() -> chain.nextStream(gated(request)));
    }

    private ChatClientRequest gated(ChatClientRequest request) {
        if (!(request.prompt().getOptions() instanceof ToolCallingChatOptions options)) {
            return request;
        }
        if (isVersion1() && invoke(options, "getToolNames") instanceof Collection<?> names && !names.isEmpty()) {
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
        Method setter = toolSetter();
        if (setter == null) {
            return options.mutate().toolCallbacks(tools).build();
        }
        ChatOptions copy = (ChatOptions) Objects.requireNonNull(invoke(options, "copy"));
        ReflectionUtils.invokeMethod(setter, copy, tools);
        return copy;
    }

    private static boolean isVersion1() {
        return toolSetter() != null;
    }

    private static @Nullable Method toolSetter() {
        return ReflectionUtils.findMethod(ToolCallingChatOptions.class, "setToolCallbacks", List.class);
    }

    private static @Nullable Object invoke(ToolCallingChatOptions options, String name) {
        Method method = Objects.requireNonNull(ReflectionUtils.findMethod(ToolCallingChatOptions.class, name));
        return ReflectionUtils.invokeMethod(method, options);
    }
}
