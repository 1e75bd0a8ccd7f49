package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.resolution.StaticToolCallbackResolver;

/** What only Spring AI 1.1 has. */
class Version1Test extends GateFixture<Tools> {
    private final ApprovalGate gate = ApprovalGate.of(ToolPolicy.askAlways().deny("shell"));
    private final ChatModel model = new ScriptedModel(script.calls("shell", CLEAN));
    private final ChatModel wrapper = prompt -> model.call(prompt);

    Version1Test() {
        super(new Tools());
    }

    @Test
    void aModelWhoseManagerIsOutOfSightFailsAndSaysWhatToWrap() {
        assertThatThrownBy(() -> answer(gate.around(ChatClient.builder(wrapper))))
                .hasMessageContaining("needs the ToolCallingManager of " + wrapper.getClass().getName())
                .hasMessageContaining("around(manager)");
    }

    @Test
    void thatModelIsGatedThroughItsManager() {
        ChatModel inner = new ScriptedModel(script, gate.around(ToolCallingManager.builder().build()));

        assertThat(answer(ChatClient.builder(prompt -> inner.call(prompt)))).contains("not permitted");
    }

    @Test
    void aToolAdvisorRunsGatedToolsWhateverTheModel() {
        ChatClient.Builder client = gate.around(ChatClient.builder(wrapper))
                .defaultAdvisors(ToolCallAdvisor.builder().build());

        assertThat(answer(client)).contains("not permitted");
    }

    @Test
    void toolsThatAreGivenByNameAreRefused() {
        ChatClient.Builder client = gate.around(ChatClient.builder(model)).defaultToolNames("wipe");

        assertThatThrownBy(() -> answer(client)).hasMessageContaining("pass [wipe] as ToolCallback objects");
    }

    @Test
    void wrappedToolsAloneAreRefusedBeforeABeanThatWasNotOfferedCanRun() {
        ToolCallingManager manager = ToolCallingManager.builder()
                .toolCallbackResolver(new StaticToolCallbackResolver(List.of(ToolCallbacks.from(tools))))
                .build();
        ChatClient client = ChatClient.builder(new ScriptedModel(script, manager))
                .defaultToolCallbacks(gate.around(
                        FunctionToolCallback.builder("time", () -> "noon").build()))
                .build();

        assertThatThrownBy(() -> client.prompt("Go").call().content())
                .hasMessageContaining("Gate the ChatClient or its ToolCallingManager");
        assertThat(tools.calls).isEmpty();
    }

    private String answer(ChatClient.Builder client) {
        return client.build()
                .prompt("Go")
                .tools(tools)
                .toolContext(Map.of(ApprovalGate.RUN, run()))
                .call()
                .content();
    }
}
