package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;

/** A host that takes the model's tool calls from the client, and runs them itself. */
@SuppressWarnings({"deprecation", "removal"}) // Only 2.0 takes a ToolCallback in tools(...).
class HostLoopTest extends GateFixture<Tools> {
    private final ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways().deny("shell"));
    private final ToolCallingManager manager = ToolCallingManager.builder().build();
    private final ChatClient.Builder client =
            Framework.leavingToolsToTheHost(ChatClient.builder(new ScriptedModel(script)));

    HostLoopTest() {
        super(new Tools());
    }

    @BeforeEach
    void callTheDeniedTool() {
        script.calls("shell", CLEAN);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGatedClientHandsOutNoCallOfAnUnwrappedTool(boolean streamed) {
        gate.around(client);

        assertThatThrownBy(() -> oneTurn(ToolCallbacks.from(tools), manager, streamed))
                .hasStackTraceContaining("the tool shell would run ungated")
                .hasStackTraceContaining("around(tool)");

        assertThat(tools.calls).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void wrappedToolsPassTheGate(boolean streamed) {
        gate.around(client);

        assertThat(oneTurn(gate.around(tools).getToolCallbacks(), manager, streamed))
                .contains("not permitted");
    }

    @Test
    void toolsThatOnlyAnotherGateWrapsDoNotCount() {
        gate.around(client);
        ApprovalGate lenient = ApprovalGate.of(ToolPolicy.askAlways().allow("shell"));

        assertThatThrownBy(() -> oneTurn(lenient.around(tools).getToolCallbacks(), manager, false))
                .hasMessageContaining("the tool shell would run ungated");
    }

    @Test
    void aWrappedManagerPassesTheGate() {
        assertThat(oneTurn(ToolCallbacks.from(tools), gate.around(manager), false))
                .contains("not permitted");
    }

    private String oneTurn(ToolCallback[] callbacks, ToolCallingManager runner, boolean streamed) {
        ChatClient.ChatClientRequestSpec request = client.build().prompt("Go").toolCallbacks(callbacks);
        ChatResponse response = streamed
                ? request.stream().chatResponse().blockFirst()
                : request.call().chatResponse();
        Prompt prompt = new Prompt("Go", Framework.options(callbacks, Map.of(ApprovalGate.RUN, run())));
        Message results =
                runner.executeToolCalls(prompt, response).conversationHistory().get(2);
        return ((ToolResponseMessage) results).getResponses().get(0).responseData();
    }
}
