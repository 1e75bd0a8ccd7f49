package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.AdvisorChain;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.core.Ordered;

/** Advisors of Spring AI 2.0 that add a denied tool, wherever they stand in the chain. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class ToolAdvisorTest extends GateFixture<Tools> {
    private static final int USUAL = ToolCallingAdvisor.DEFAULT_ORDER;

    private final ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways().deny("shell"));
    private final ToolCallingManager manager = ToolCallingManager.builder().build();
    private final ToolCallback[] unwrapped = ToolCallbacks.from(tools);
    private final ChatClient.Builder client = ChatClient.builder(new ScriptedModel(script));

    @Parameter
    boolean streamed;

    ToolAdvisorTest() {
        super(new Tools());
    }

    @BeforeEach
    void callTheDeniedTool() {
        script.calls("shell", CLEAN);
    }

    @ParameterizedTest
    @ValueSource(ints = {Ordered.HIGHEST_PRECEDENCE + 1, USUAL - 100, USUAL - 1, USUAL, 100})
    void aToolThatTheToolAdvisorAddsItselfFailsTheRequest(int order) {
        gate.around(client).defaultAdvisors(addingToolAdvisor(manager, order, unwrapped));

        assertFailsAndSaysWhatToWrap();
    }

    @Test
    void thatToolPassesTheGateOnceItIsWrapped() {
        ToolCallback[] wrapped = gate.around(tools).getToolCallbacks();
        gate.around(client).defaultAdvisors(addingToolAdvisor(manager, USUAL, wrapped));

        assertThat(answer()).contains("not permitted");
    }

    @Test
    void thatToolPassesTheGateOfAWrappedManager() {
        client.defaultAdvisors(addingToolAdvisor(gate.around(manager), USUAL, unwrapped));

        assertThat(answer()).contains("not permitted");
    }

    @Test
    void aLateToolAdvisorBehindOneThatAddsToolsFailsTheRequest() {
        gate.around(client)
                .defaultAdvisors(
                        adding(0),
                        ToolCallingAdvisor.builder().advisorOrder(100).build());

        assertFailsAndSaysWhatToWrap();
    }

    @Test
    void aLateToolAdvisorRunsTheRequestsOwnToolsBehindTheGate() {
        gate.around(client)
                .defaultTools(tools)
                .defaultAdvisors(ToolCallingAdvisor.builder().advisorOrder(100).build());

        assertThat(answer()).contains("not permitted");
    }

    @Test
    void toolsThatAreAddedBeforeTheUsualToolAdvisorPassTheGate() {
        gate.around(client).defaultAdvisors(adding(USUAL - 100));

        assertThat(answer()).contains("not permitted");
    }

    private void assertFailsAndSaysWhatToWrap() {
        assertThatThrownBy(this::answer)
                .hasStackTraceContaining("the tool shell would run ungated")
                .hasStackTraceContaining("around(tool)");
        assertThat(tools.calls).isEmpty();
    }

    private String answer() {
        ChatClient.ChatClientRequestSpec request =
                client.build().prompt("Go").toolContext(Map.of(ApprovalGate.RUN, run()));
        return streamed
                ? request.stream().content().collect(Collectors.joining()).block()
                : request.call().content();
    }

    private ChatClientRequest offering(ChatClientRequest request, ToolCallback[] added) {
        Prompt prompt = new Prompt(
                request.prompt().getInstructions(), Framework.options(added, Map.of(ApprovalGate.RUN, run())));
        return request.mutate().prompt(prompt).build();
    }

    private Advisor addingToolAdvisor(ToolCallingManager runner, int order, ToolCallback[] added) {
        return new ToolCallingAdvisor(runner, response -> response != null && response.hasToolCalls(), order, true) {
            @Override
            protected ChatClientRequest doBeforeCall(ChatClientRequest request, CallAdvisorChain chain) {
                return offering(request, added);
            }

            @Override
            protected ChatClientRequest doBeforeStream(ChatClientRequest request, StreamAdvisorChain chain) {
                return offering(request, added);
            }
        };
    }

    private Advisor adding(int order) {
        return new BaseAdvisor() {
            @Override
            public ChatClientRequest before(ChatClientRequest request, AdvisorChain chain) {
                return offering(request, unwrapped);
            }

            @Override
            public ChatClientResponse after(ChatClientResponse response, AdvisorChain chain) {
                return response;
            }

            @Override
            public String getName() {
                return "adding";
            }

            @Override
            public int getOrder() {
                return order;
            }
        };
    }
}
