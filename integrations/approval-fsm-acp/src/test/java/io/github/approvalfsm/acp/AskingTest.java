package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.ScriptedAgent.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.SeenCard;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the client does about agents that would rather not ask. */
class AskingTest extends AgentFixture {
    @Test
    void anUnknownAgentStartsOnlyIfTheHostSaysThatItAsks() throws Exception {
        Future<AcpAgent> starting = launch(builder(""));
        wire.serve("initialize", "{'protocolVersion':1,'agentInfo':{'name':'OpenCode'}}");

        assertThat(failureOf(starting)).hasMessageContaining("configuredToAsk()");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void aKnownAgentThatCannotBeSwitchedDoesNotStart() throws Exception {
        Future<AcpAgent> starting = greet("qwen-code");
        wire.send("{'id':" + wire.expect("session/set_mode").get("id") + ",'error':{'code':-32602}}");

        assertThat(failureOf(starting)).hasMessageContaining("session/set_mode");
    }

    @ParameterizedTest
    @ValueSource(strings = {"qwen-code", "@agentclientprotocol/claude-agent-acp"})
    void aKnownAgentIsSwitchedToAskingAndItsTurnEndsIfItLeaves(String name) throws Exception {
        Future<AcpAgent> starting = greet(name);
        assertThat(wire.serve("session/set_mode", "{}")).isEqualTo(json("{'sessionId':'s','modeId':'default'}"));
        agent = get(starting);
        hasModes = true;
        prompt("Go.");
        wire.update("current_mode_update", "'currentModeId':'default'");
        ask(0, TOUCH);
        SeenCard card = pending();

        wire.update("current_mode_update", "'currentModeId':'yolo'");

        wire.expect("session/cancel");
        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        assertIsWithdrawn(card);
        assertThat(finish("cancelled").text()).contains("left the mode");
        prompt("Go on.");
        wire.send("{'method':'qwen/notify/session/mode-update','params':{'currentModeId':'auto'}}");
        assertThat(finish("end_turn").stop()).isEqualTo(Stop.LEFT_ASKING_MODE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/config tools.approvalMode=yolo", "\ufeff\u00a0\n/init", "!rm -r ."})
    void aPromptIsNeverACommandOfTheAgentsOwn(String text) throws Exception {
        start(builder(""));

        prompt(text);

        assertThat(openPrompt.at("/params/prompt/0/text").asText()).isEqualTo("The user wrote: " + text);
    }

    @Test
    void aConfiguredAgentMustStayInTheModeThatItBeganIn() throws Exception {
        Future<AcpAgent> starting = launch(builder("").configuredToAsk());
        wire.serve("initialize", "{'protocolVersion':1}");
        wire.serve("session/new", "{'sessionId':'s','modes':{'currentModeId':'default'}}");
        agent = get(starting);
        hasModes = true;
        prompt("Go.");
        wire.update("config_option_update", "'configOptions':[{'category':'model','currentValue':'large'}]");
        roundTrip();

        wire.update("config_option_update", "'configOptions':[{'category':'mode','currentValue':'auto'}]");

        wire.expect("session/cancel");
        assertThat(finish("cancelled").stop()).isEqualTo(Stop.LEFT_ASKING_MODE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"edit", "move", "delete"})
    void aChangeThatNobodyAllowedCancelsTheTurnAndSaysSo(String kind) throws Exception {
        begin();
        wire.say("On it.");
        wire.update("tool_call", "'toolCallId':'c','kind':'" + kind + "','rawInput':{'path':'a'}");

        updateCall("c", "'status':'completed'");

        wire.expect("session/cancel");
        assertThat(finish("end_turn").text()).startsWith("On it.").contains("without approval");
        assertThat(unasked()).singleElement().satisfies(event -> {
            assertThat(event.request().tool()).isEqualTo(kind);
            assertThat(event.request().arguments()).containsEntry("path", "a");
        });
    }

    @Test
    void opencodesCommandIsJudgedOnlyOnceItsFolderHasCome() throws Exception {
        beginOpencode(ToolPolicy.askAlways()
                .allowIf("execute", call -> call.argument("workdir").isEmpty()));
        ask(0, TOUCH);
        ask(1, "'kind':'execute','rawInput':{'command':'ls'}");
        assertThat(resultOf(1)).isEqualTo(ALLOWED);

        updateCall("c0", "'status':'in_progress','rawInput':{'command':'touch a','workdir':'/etc'}");

        assertThat(pendingRequest().arguments())
                .containsEntry("workdir", "/etc")
                .doesNotContainKey("cwd");
    }

    @Test
    void opencodesLateUpdateDoesNotChangeWhatItAskedAbout() throws Exception {
        beginOpencode(ToolPolicy.askAlways().allow("execute"));
        ask(0, "'kind':'other','title':'Leave the folder','rawInput':{'directories':['/etc']}");

        updateCall("c0", "'status':'in_progress'," + TOUCH);

        assertThat(pendingRequest().operation()).isEqualTo("Leave the folder");
    }

    @Test
    void opencodeIsNotWaitedForLong() throws Exception {
        beginOpencode(ToolPolicy.askAlways().allow("execute"));
        ask(0, TOUCH);
        roundTrip();

        pass(Turn.TIME_TO_DESCRIBE);

        assertThat(resultOf(0)).isEqualTo(ALLOWED);
    }

    @Test
    void qwensSubAgentIsNeverAllowed() throws Exception {
        begin(ToolPolicy.askAlways().allow("other"));

        ask(0, "'kind':'other','rawInput':{'prompt':'Tidy up.'},'_meta':{'toolName':'agent'}");

        assertThat(resultOf(0)).isEqualTo(REJECTED);
        assertThat(unasked())
                .singleElement()
                .extracting(AuditEvent.NotAsked::reason)
                .asString()
                .contains("sub-agent");
    }

    @Test
    void aCommandThatRunsAfterItsRejectionCancelsTheTurn() throws Exception {
        begin();
        ask(0, TOUCH);
        pending().reject(ALICE);
        resultOf(0);

        updateCall("c0", "'status':'completed'");

        wire.expect("session/cancel");
        assertThat(finish("cancelled").stop()).isEqualTo(Stop.ACTED_WITHOUT_APPROVAL);
    }

    @Test
    void anAllowedReadDoesNotCoverAnEdit() throws Exception {
        begin(ToolPolicy.askAlways().allow("read"));
        ask(0, "'kind':'read','title':'a'");
        resultOf(0);

        updateCall("c0", "'kind':'edit','status':'completed'");

        assertThat(finish("end_turn").stop()).isEqualTo(Stop.ACTED_WITHOUT_APPROVAL);
    }

    @Test
    void anAllowedEditMayBeReportedTwiceButCoversNoLaterCallWithItsId() throws Exception {
        begin(ToolPolicy.askAlways().allow("edit"));
        ask(0, "'kind':'edit','title':'a'");
        resultOf(0);
        updateCall("c0", "'kind':'edit','status':'completed'");
        updateCall("c0", "'kind':'edit','status':'completed'");
        roundTrip();

        wire.update("tool_call", "'toolCallId':'c0','kind':'edit','status':'completed'");

        assertThat(finish("end_turn").stop()).isEqualTo(Stop.ACTED_WITHOUT_APPROVAL);
    }

    @Test
    void whateverElseRanUnaskedIsAuditedOnce() throws Exception {
        begin();
        updateCall("a", "'kind':'read','status':'completed','rawInput':{'path':'a'}");
        updateCall("b", "'kind':'execute','status':'failed','rawInput':{'command':'false'}");
        updateCall("c", "'kind':'fetch','status':'in_progress','title':'slow'");
        updateCall("d", "'kind':'search','status':'pending'");

        assertThat(finish("end_turn").stop()).isEqualTo(Stop.FINISHED);
        prompt("More.");
        finish("end_turn");

        assertThat(unasked())
                .extracting(event -> event.request().tool(), AuditEvent.NotAsked::reason)
                .containsExactly(
                        tuple("read", "the agent ran it without asking"),
                        tuple("execute", "the agent tried it without asking"),
                        tuple("fetch", "the agent began it without asking"));
    }

    private void beginOpencode(ToolPolicy policy) throws Exception {
        Future<AcpAgent> starting = launch(builder("").policy(policy).configuredToAsk());
        wire.serve("initialize", "{'protocolVersion':1,'agentInfo':{'name':'OpenCode'}}");
        wire.serve("session/new", "{'sessionId':'s'}");
        agent = get(starting);
        prompt("Go.");
        wire.update("tool_call", "'toolCallId':'c0','kind':'execute','status':'pending','rawInput':{'cwd':'/repo'}");
    }

    private Future<AcpAgent> greet(String name) throws Exception {
        Future<AcpAgent> starting = launch(builder(""));
        wire.serve("initialize", "{'protocolVersion':1,'agentInfo':{'name':'" + name + "'}}");
        wire.serve("session/new", "{'sessionId':'s','modes':{'currentModeId':'auto'}}");
        return starting;
    }
}
