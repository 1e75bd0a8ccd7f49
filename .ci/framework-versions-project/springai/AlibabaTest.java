package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.cloud.ai.graph.RunnableConfig;
import com.alibaba.cloud.ai.graph.agent.AgentTool;
import com.alibaba.cloud.ai.graph.agent.ReactAgent;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import io.github.approvalfsm.gatesuite.OpenAiServer;
import io.github.approvalfsm.testkit.BotThread;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.model.tool.ToolCallingManager;

/** Spring AI Alibaba's agent, which runs its own tools whatever client it is given. */
class AlibabaTest extends GateFixture<Tools> {
    private final ApprovalGate gate =
            ApprovalGate.of(ToolPolicy.askAlways().deny("reboot").allow("whoami", "helper"));

    @AutoClose
    private final OpenAiServer server = new OpenAiServer(script);

    private final ChatModel model =
            Framework.openAiModel(server.baseUrl(), ToolCallingManager.builder().build());

    AlibabaTest() {
        super(new Tools());
    }

    @Test
    void wrappedToolsPassTheGate() {
        script.calls("reboot", "{}").calls("shell", CLEAN).calls("shell", LIST);
        ReactAgent agent = ReactAgent.builder()
                .name("ops")
                .model(model)
                .toolCallbackProviders(gate.around(tools))
                .build();
        BotThread<String> answer = kit.start(() -> call(agent, run()));

        pending().reject("ou_alice");
        pending().approve("ou_alice");

        assertThat(answer.await()).containsSubsequence("not permitted", "A person rejected", "ran ls");
        assertThat(tools.calls).containsExactly("ls");
    }

    @Test
    void aGatedClientAloneFailsAndSaysWhatToWrap() {
        script.calls("reboot", "{}");
        ReactAgent agent = ReactAgent.builder()
                .name("ops")
                .chatClient(gate.around(ChatClient.builder(model)).build())
                .methodTools(tools)
                .build();

        assertThatThrownBy(() -> call(agent, run()))
                .hasStackTraceContaining("the tool reboot would run ungated")
                .hasStackTraceContaining("around(tool)");
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aGatedClientTakesWrappedTools() {
        script.calls("reboot", "{}");
        ReactAgent agent = ReactAgent.builder()
                .name("ops")
                .chatClient(gate.around(ChatClient.builder(model)).build())
                .toolCallbackProviders(gate.around(tools))
                .toolContext(Map.of(ApprovalGate.RUN, run()))
                .build();

        assertThat(call(agent, run())).contains("not permitted");
    }

    @Test
    void aWrappedMethodStillGetsTheAgentsState() {
        script.calls("whoami", "{}");

        assertThat(call(agent("ops"), run())).contains("_AGENT_STATE_", "_AGENT_CONFIG_");
    }

    @Test
    void aSubAgentAsksInTheSameRun() {
        script.calls("helper", "{\"input\":\"Go\"}").calls("shell", CLEAN);
        ReactAgent boss = ReactAgent.builder()
                .name("boss")
                .model(model)
                .tools(gate.around(AgentTool.getFunctionToolCallback(agent("helper"))))
                .build();
        BotThread<String> answer = kit.start(() -> call(boss, run()));

        pending().approve("ou_alice");

        assertThat(answer.await()).contains("ran rm -rf build");
    }

    @Test
    void disposingAStreamWithdrawsTheRequest() throws Exception {
        script.calls("shell", CLEAN);
        RunnableConfig config =
                RunnableConfig.builder().addMetadata(ApprovalGate.RUN, run()).build();
        var stream = reactor.core.publisher.Flux.using(this::run, run -> {
            try { return agent("ops").stream("Go", config); } catch (Exception e) { throw new IllegalStateException(e); } }, ApprovalRun::close)
                .subscribeOn(reactor.core.scheduler.Schedulers.boundedElastic()).subscribe();

        assertWithdrawnBy(stream::dispose);
    }

    private ReactAgent agent(String name) {
        return ReactAgent.builder()
                .name(name)
                .description("Runs commands")
                .model(model)
                .toolCallbackProviders(gate.around(tools))
                .build();
    }

    private static String call(ReactAgent agent, ApprovalRun run) {
        RunnableConfig config =
                RunnableConfig.builder().addMetadata(ApprovalGate.RUN, run).build();
        try {
            return agent.call("Tidy up", config).getText();
        } catch (com.alibaba.cloud.ai.graph.exception.GraphRunnerException e) {
            throw new IllegalStateException(e);
        }
    }
}
