package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import io.github.approvalfsm.gatesuite.OpenAiServer;
import io.github.approvalfsm.testkit.BotThread;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.resolution.StaticToolCallbackResolver;

/** Spring AI's own OpenAI model, with a manager that redacts exceptions and knows tool beans, as Spring Boot's does. */
@SuppressWarnings({"deprecation", "removal"}) // Only 2.0 takes a ToolCallback in tools(...).
class ToolLoopTest extends GateFixture<Tools> {
    private static final String NOT_OFFERED = "the request offers no ToolCallback named shell";

    private final ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways().allow("flaky"));
    private final ToolCallingManager manager = Framework.managerThatFindsBeans()
            .toolCallbackResolver(new StaticToolCallbackResolver(List.of(ToolCallbacks.from(tools))))
            .toolExecutionExceptionProcessor(error -> "redacted")
            .build();

    @AutoClose
    private final OpenAiServer server = new OpenAiServer(script).callingWithoutOffer();

    ToolLoopTest() {
        super(new Tools());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBeanThatTheRequestDidNotOfferNeverRuns(boolean streamed) {
        script.calls("flaky", "{}").calls("shell", CLEAN);

        assertThatThrownBy(() -> responses(gatedClient(), streamed)).hasStackTraceContaining(NOT_OFFERED);

        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aRequestWithoutToolsOrARunRunsNoBeanEither() {
        script.calls("shell", CLEAN);

        assertThatThrownBy(() -> gatedClient().prompt("Go").call().content()).hasMessage(NOT_OFFERED);

        assertThat(tools.calls).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theHostsRedactionAndTheCountOfTokensHold(boolean streamed) {
        script.calls("flaky", "{}").calls("flaky", "{}");

        List<ChatResponse> responses = responses(gatedClient(), streamed);

        assertThat(responses.stream()
                        .flatMap(response -> response.getResults().stream())
                        .map(generation -> generation.getOutput().getText())
                        .filter(text -> text != null)
                        .collect(Collectors.joining()))
                .isEqualTo("The model heard: redacted\nredacted");
        assertThat(server.requests()).hasSize(3).noneMatch(request -> request.contains("hunter2"));

        script.calls("flaky", "{}").calls("flaky", "{}");
        ChatClient ungated = Framework.openAiClient(server.baseUrl(), manager).build();
        assertThat(tokensOf(responses)).isPositive().isEqualTo(tokensOf(responses(ungated, streamed)));
    }

    @Test
    void aGatedManagerSendsTheRefusalOfADirectToolToTheModel() {
        script.calls("receipt", "{}");
        BotThread<String> agent = kit.start(this::runWithGatedManager);

        pending().reject("ou_alice");

        assertThat(agent.await()).startsWith("The model heard: A person rejected");
    }

    @Test
    void aGatedManagerRunsNoBeanThatTheRequestDidNotOffer() {
        script.calls("shell", CLEAN);
        ChatClient client =
                Framework.openAiClient(server.baseUrl(), gate.around(manager)).build();

        assertThatThrownBy(() -> client.prompt("Go").call().content()).hasMessage(NOT_OFFERED);

        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aGatedClientWithAGatedManagerAsksOnce() {
        script.calls("shell", CLEAN);
        ChatClient client = gate.around(Framework.openAiClient(server.baseUrl(), gate.around(manager)))
                .build();
        BotThread<String> agent = kit.start(() -> withTools(client));

        pending().approve("ou_alice");

        assertThat(agent.await()).contains("ran rm -rf build");
    }

    private String runWithGatedManager() {
        return withTools(
                Framework.openAiClient(server.baseUrl(), gate.around(manager)).build());
    }

    private String withTools(ChatClient client) {
        return client.prompt("Go")
                .tools(tools)
                .toolContext(Map.of(ApprovalGate.RUN, run()))
                .call()
                .content();
    }

    private List<ChatResponse> responses(ChatClient client, boolean streamed) {
        Supplier<String> failing = () -> {
            throw new IllegalStateException("cannot log in with hunter2");
        };
        ChatClient.ChatClientRequestSpec request = client.prompt("Go")
                .toolCallbacks(FunctionToolCallback.builder("flaky", failing).build())
                .toolContext(Map.of(ApprovalGate.RUN, run()));
        return streamed
                ? request.stream().chatResponse().collectList().block(Duration.ofMinutes(1))
                : List.of(request.call().chatResponse());
    }

    private static int tokensOf(List<ChatResponse> responses) {
        return responses.get(responses.size() - 1).getMetadata().getUsage().getTotalTokens();
    }

    private ChatClient gatedClient() {
        return gate.around(Framework.openAiClient(server.baseUrl(), manager)).build();
    }
}
