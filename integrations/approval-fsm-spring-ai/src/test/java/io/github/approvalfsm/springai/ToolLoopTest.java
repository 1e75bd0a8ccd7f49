package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.resolution.StaticToolCallbackResolver;

/** A gated client whose manager knows the application's tool beans, as that of Spring Boot does. */
class ToolLoopTest extends GateFixture<Tools> {
    private static final String NOT_OFFERED = "the request offers no ToolCallback named shell";

    ToolLoopTest() {
        super(new Tools());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBeanThatTheRequestDidNotOfferNeverRuns(boolean streamed) {
        script.calls("flaky", "{}").calls("shell", CLEAN);

        assertThatThrownBy(() -> answer(streamed)).hasStackTraceContaining(NOT_OFFERED);

        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aRequestWithoutToolsOrARunRunsNoBeanEither() {
        script.calls("shell", CLEAN);

        assertThatThrownBy(() -> client().prompt("Go").call().content()).hasMessage(NOT_OFFERED);

        assertThat(tools.calls).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theHostsErrorHandlingAndTheTokensOfAllTurnsHold(boolean streamed) {
        script.calls("flaky", "{}").calls("flaky", "{}");

        ChatResponse answer = answer(streamed);

        assertThat(answer.getResult().getOutput().getText()).isEqualTo("The model heard: handled\nhandled");
        assertThat(answer.getMetadata().getUsage().getTotalTokens()).isEqualTo(33);
    }

    @SuppressWarnings({"deprecation", "removal"}) // Only 2.0 takes a ToolCallback in tools(...).
    private ChatResponse answer(boolean streamed) {
        Supplier<String> failing = () -> {
            throw new IllegalStateException("down");
        };
        ToolCallback flaky = FunctionToolCallback.builder("flaky", failing).build();
        ChatClient.ChatClientRequestSpec request =
                client().prompt("Go").toolCallbacks(flaky).toolContext(Map.of(ApprovalGate.RUN, run()));
        return streamed
                ? request.stream().chatResponse().blockLast()
                : request.call().chatResponse();
    }

    private ChatClient client() {
        DefaultToolCallingManager.Builder manager = ToolCallingManager.builder()
                .toolCallbackResolver(new StaticToolCallbackResolver(List.of(ToolCallbacks.from(tools))))
                .toolExecutionExceptionProcessor(error -> "handled");
        ChatClient.Builder builder = ChatClient.builder(new ScriptedModel(script, manager.build()));
        if (!ScriptedModel.RUNS_TOOLS) {
            Version2.use(manager, builder);
        }
        return ApprovalGate.of(ToolPolicy.askAlways().allow("flaky"))
                .around(builder)
                .build();
    }

    /** A class of its own, so that it is not loaded on Spring AI 1.1. */
    private static final class Version2 {
        static void use(DefaultToolCallingManager.Builder manager, ChatClient.Builder builder) {
            builder.defaultAdvisors(ToolCallingAdvisor.builder()
                    .toolCallingManager(manager.resolutionFallbackEnabled(true).build())
                    .build());
        }
    }
}
