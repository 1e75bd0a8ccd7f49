package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.DefaultAroundAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import reactor.core.publisher.Flux;

/**
 * Wraps a request's tools on its way in, and checks the response on its way out. A tool call that is still in the
 * response will be run further out, by someone who holds the tools as they were before this advisor wrapped them. So it
 * may pass only if its tool was gated already.
 */
record GateAdvisor(Gate gate, int order) implements CallAdvisor, StreamAdvisor {
    private static final int BEFORE_TOOL_ADVISOR = HIGHEST_PRECEDENCE + 299;
    private static final int BEFORE_MODEL = LOWEST_PRECEDENCE - 1;

    /** The client's caller, a tool advisor or the model may run the tools, so there is one advisor next to each. */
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
        ChatClientRequest looped = takenOver(gated);
        return looped == null
                ? checked(request, chain.nextCall(gated))
                : loop(chain, chain.getCallAdvisors()).call(looped);
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Flux.defer(() -> {
            ChatClientRequest gated = gated(request);
            ChatClientRequest looped = takenOver(gated);
            return looped == null
                    ? chain.nextStream(gated).map(chunk -> checked(request, chunk))
                    : loop(chain, chain.getStreamAdvisors()).stream(looped);
        });
    }

    private ChatClientRequest gated(ChatClientRequest request) {
        if (Version1.IN_USE) {
            Version1.requireNoToolNames(request.prompt().getOptions());
        }
        Prompt prompt = Prompts.withEachTool(request.prompt(), tool -> GatedTool.of(gate, tool));
        return request.mutate().prompt(prompt).build();
    }

    private ChatClientResponse checked(ChatClientRequest received, ChatClientResponse response) {
        Prompts.requireGated(gate, received.prompt(), response.chatResponse());
        return response;
    }

    /** Returns the request for a {@link ToolLoop}, or null unless the model comes next and would run the tools itself. */
    private @Nullable ChatClientRequest takenOver(ChatClientRequest request) {
        ChatOptions options = Version1.IN_USE && order == BEFORE_MODEL
                ? Version1.withoutToolRuns(request.prompt().getOptions())
                : null;
        return options == null
                ? null
                : request.mutate()
                        .prompt(new Prompt(request.prompt().getInstructions(), options))
                        .build();
    }

    private ToolLoop loop(Object chain, List<? extends Advisor> advisors) {
        return new ToolLoop(
                gate,
                advisors.subList(advisors.indexOf(this) + 1, advisors.size()),
                chain instanceof DefaultAroundAdvisorChain own
                        ? own.getObservationRegistry()
                        : ObservationRegistry.NOOP);
    }
}
