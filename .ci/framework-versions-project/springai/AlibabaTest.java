package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.cloud.ai.graph.RunnableConfig;
import com.alibaba.cloud.ai.graph.agent.AgentTool;
import com.alibaba.cloud.ai.graph.agent.Builder;
import com.alibaba.cloud.ai.graph.agent.ReactAgent;
import com.alibaba.cloud.ai.graph.exception.GraphRunnerException;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.GateFixture;
import io.github.approvalfsm.gatesuite.OpenAiServer;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.BotThread;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.model.tool.ToolCallingManager;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/** Spring AI Alibaba's agent, which runs its own tools whatever client it is given. */
@SuppressWarnings("deprecation") // Alibaba has deprecated chatClient(...), but that is how a gated client gets there.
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

        // Alibaba logs a client's exception, and makes its message the agent's last word.
        assertThat(call(agent, run())).contains("Exception: the tool reboot would run ungated", "around(tool)");
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aGatedClientTakesWrappedTools() {
        script.calls("reboot", "{}");
        ReactAgent agent = ReactAgent.builder()
                .name("ops")
                .chatClient(gate.around(ChatClient.builder(model)).build())
                .toolCallbackProviders(gate.around(tools))
                .build();

        assertThat(call(agent, run())).contains("not permitted");
    }

    @Test
    void aWrappedMethodStillGetsTheAgentsState() {
        script.calls("whoami", "{}");

        assertThat(call(agent("ops").build(), run())).contains("_AGENT_STATE_", "_AGENT_CONFIG_");
    }

    /** Alibaba's {@code AgentTool} hands no context on, so the sub-agent is built with the run. */
    @Test
    void aSubAgentThatHasTheRunAsksInIt() {
        script.calls("helper", "{\"input\":\"Go\"}").calls("shell", CLEAN);
        ReactAgent helper =
                agent("helper").toolContext(Map.of(ApprovalGate.RUN, run())).build();
        ReactAgent boss =
                agent("boss").tools(gate.around(AgentTool.create(helper))).build();
        BotThread<String> answer = kit.start(() -> call(boss, run()));

        pending().approve("ou_alice");

        assertThat(answer.await()).contains("ran rm -rf build");
    }

    @Test
    void afterTheRunIsClosedTheAgentGoesOnButNoToolRuns() {
        script.calls("shell", CLEAN).calls("whoami", "{}");
        BotThread<String> answer = kit.start(() -> call(agent("ops").build(), run()));

        assertWithdrawnBy(run()::close);

        assertThat(answer.await()).containsSubsequence("the run was closed", "the run was closed");
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void parallelCallsAreRefusedAndASingleOneIsAsked() {
        script.calls("shell", CLEAN, CLEAN).calls("shell", LIST);
        ReactAgent agent = agent("ops").parallelToolExecution(true).build();
        BotThread<String> answer = kit.start(() -> call(agent, run()));

        kit.assertThat(pending()).shows("ls");
        pending().approve("ou_alice");

        assertThat(answer.await()).containsSubsequence("parallelToolExecution", "parallelToolExecution", "ran ls");
        assertThat(tools.calls).containsExactly("ls");
        assertThat(kit.events(AuditEvent.NotAsked.class)).hasSize(2);
    }

    @Test
    void theAsyncModeIsRefused() {
        script.calls("shell", CLEAN);
        ReactAgent agent = agent("ops").wrapSyncToolsAsAsync(true).build();

        assertThat(kit.start(() -> call(agent, run())).await()).contains("wrapSyncToolsAsAsync");

        assertThat(kit.chat("oc_team").cards()).isEmpty();
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aSubAgentWhoseOwnCallIsUngatedIsRefusedSinceItMayTimeOut() {
        script.calls("helper", "{\"input\":\"Go\"}").calls("shell", CLEAN);
        ReactAgent helper =
                agent("helper").toolContext(Map.of(ApprovalGate.RUN, run())).build();
        ReactAgent boss = agent("boss")
                .tools(AgentTool.create(helper))
                .wrapSyncToolsAsAsync(true)
                .build();

        assertThat(kit.start(() -> call(boss, run())).await()).contains("wrap its AgentTool");

        assertThat(kit.chat("oc_team").cards()).isEmpty();
    }

    @Test
    void interruptingTheCallerWithdrawsItsRequest() {
        script.calls("shell", CLEAN);
        ReactAgent agent = agent("ops").build();
        Thread caller = new Thread(() -> call(agent, run()));
        caller.start();

        assertWithdrawnBy(caller::interrupt);
    }

    @Test
    void interruptingTheCallerWithdrawsASubAgentsRequest() {
        script.calls("helper", "{\"input\":\"Go\"}").calls("shell", CLEAN);
        ReactAgent helper =
                agent("helper").toolContext(Map.of(ApprovalGate.RUN, run())).build();
        ReactAgent boss =
                agent("boss").tools(gate.around(AgentTool.create(helper))).build();
        Thread caller = new Thread(() -> call(boss, run()));
        caller.start();

        assertWithdrawnBy(caller::interrupt);
    }

    @Test
    void aStreamThatDoesNotOwnItsRunIsRefused() throws GraphRunnerException {
        script.calls("shell", CLEAN);

        stream().blockLast(Duration.ofSeconds(30));

        assertThat(server.requests()).last().asString().contains("ApprovalGate.closing");
        assertThat(kit.chat("oc_team").cards()).isEmpty();
        assertThat(tools.calls).isEmpty();
    }

    @Test
    void aStreamThatOwnsItsRunAsksAndThenClosesIt() throws GraphRunnerException {
        script.calls("shell", LIST);
        Flux<?> outputs = ApprovalGate.closing(run(), stream());
        BotThread<?> end = kit.start(outputs::blockLast);

        pending().approve("ou_alice");
        end.await();

        assertThat(tools.calls).containsExactly("ls");
        assertThat(run().isOpen()).isFalse();
    }

    @Test
    void disposingAStreamThatOwnsItsRunWithdrawsItsRequest() throws GraphRunnerException {
        script.calls("shell", CLEAN);
        Disposable stream = ApprovalGate.closing(run(), stream())
                .subscribeOn(Schedulers.boundedElastic())
                .subscribe(output -> {}, error -> {});

        assertWithdrawnBy(stream::dispose);
    }

    private Flux<?> stream() throws GraphRunnerException {
        RunnableConfig config =
                RunnableConfig.builder().addMetadata(ApprovalGate.RUN, run()).build();
        return agent("ops").build().stream("Tidy up", config);
    }

    private Builder agent(String name) {
        return ReactAgent.builder()
                .name(name)
                .description("Runs commands")
                .model(model)
                .toolCallbackProviders(gate.around(tools));
    }

    private static String call(ReactAgent agent, ApprovalRun run) {
        RunnableConfig config =
                RunnableConfig.builder().addMetadata(ApprovalGate.RUN, run).build();
        try {
            return agent.call("Tidy up", config).getText();
        } catch (GraphRunnerException e) {
            throw new IllegalStateException(e);
        }
    }
}
