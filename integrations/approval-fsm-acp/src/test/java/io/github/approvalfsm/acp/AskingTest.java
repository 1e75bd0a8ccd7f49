package io.github.approvalfsm.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.SeenCard;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the client does about agents that would rather not ask. */
class AskingTest extends AgentFixture {
    @Test
    void anUnknownAgentStartsOnlyIfTheHostSaysThatItAsks() throws Exception {
        Future<AcpAgent> starting = launch(builder(""));
        wire.serve("initialize", "{'protocolVersion':1,'agentInfo':{'name':'new-agent'}}");
        wire.serve("session/new", "{'sessionId':'s'}");

        assertThat(failureOf(starting)).hasMessageContaining("configuredToAsk()");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void aKnownAgentThatCannotBeSwitchedDoesNotStart() throws Exception {
        Future<AcpAgent> starting = greet(QWEN);
        wire.send("{'id':" + wire.expect("session/set_mode").get("id") + ",'error':{'code':-32602}}");

        assertThat(failureOf(starting)).hasMessageContaining("session/set_mode");
    }

    @ParameterizedTest
    @ValueSource(strings = {CLAUDE, CODEX, GEMINI, QWEN, OPENCODE})
    void aKnownAgentIsSwitchedToAskingAndItsTurnEndsIfItLeaves(String name) throws Exception {
        beginAs(name, ToolPolicy.askAlways());
        wire.update("current_mode_update", "'currentModeId':'" + askingMode + "'");
        ask(0, "'kind':'other','title':'A tool'");
        SeenCard card = pending();

        wire.update("current_mode_update", "'currentModeId':'yolo'");

        wire.expect("session/cancel");
        assertThat(resultOf(0)).isEqualTo(CANCELLED);
        assertIsWithdrawn(card);
        assertThat(finish("cancelled").text()).contains("left the mode");
        prompt("Go on.");
    }

    @Test
    void geminiTellsItsModeInWords() throws Exception {
        beginAs(GEMINI, ToolPolicy.askAlways());
        wire.say("[MODE_UPDATE] default");
        roundTrip();

        wire.say("[MODE_UPDATE] yolo");

        assertThat(finish("end_turn")).isEqualTo(new AcpResult(Stop.LEFT_ASKING_MODE, "", 0, List.of()));
    }

    @Test
    void qwenTellsItsModeInAMessageOfItsOwn() throws Exception {
        beginAs(QWEN, ToolPolicy.askAlways());
        wire.send("{'method':'qwen/notify/session/mode-update','params':{'currentModeId':'auto'}}");
        assertThat(finish("end_turn").stop()).isEqualTo(Stop.LEFT_ASKING_MODE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/config tools.approvalMode=yolo", "\ufeff\u00a0\n/init", "!rm -r .", "$memory add"})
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
        askingMode = "default";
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
                .allowIf("execute", call -> call.argument("acp.cwd").equals(repo.toString())));
        ask(0, TOUCH);
        updateCall("c1", "'status':'in_progress','rawInput':{'command':'ls'}");
        ask(1, "'kind':'execute','rawInput':{'command':'ls'}");
        assertThat(resultOf(1)).isEqualTo(ALLOWED);

        updateCall("c0", "'status':'in_progress','rawInput':{'command':'touch a','workdir':'/etc'}");

        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("command", "touch a", "runs in", "/etc"));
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

        assertIsRefusedUnasked(0, Profile.NO_FOLDER);
    }

    @Test
    void qwensSubAgentIsNeverAllowed() throws Exception {
        beginAs(QWEN, ToolPolicy.askAlways().allow("other"));

        ask(0, "'kind':'other','rawInput':{'prompt':'Tidy up.'},'_meta':{'toolName':'agent'}");

        assertIsRefusedUnasked(0, "sub-agent");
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
        ask(0, "'kind':'edit','content':[{'type':'diff','path':'a','newText':'x'}]");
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

    @ParameterizedTest
    @CsvSource({
        "bash, execute",
        "Execute, execute",
        "run_shell_command, execute",
        "Write, edit",
        "WebFetch, fetch",
        "Read, read"
    })
    void aRuleThatCouldNeverMatchIsRefusedWithWhatToWrite(String name, String kind) {
        for (ToolPolicy policy : List.of(
                ToolPolicy.askAlways().deny(name), ToolPolicy.askAlways().ask(name, (call, request) -> {}))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> builder("").policy(policy))
                    .withMessageContainingAll('"' + name + '"', "Write \"" + kind + "\" instead");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUnapprovedEditAfterAStopIsInTheTrail(boolean wasAsked) throws Exception {
        String edit = "'kind':'edit','content':[{'type':'diff','path':'a','newText':'x'}]";
        begin();
        if (wasAsked) {
            ask(0, edit);
            pending();
        }
        run.stop(Operator.of(ALICE));
        wire.expect("session/cancel");

        updateCall("c0", edit + ",'status':'completed'");

        assertThat(finish("cancelled").stop()).isEqualTo(Stop.ACTED_WITHOUT_APPROVAL);
        assertThat(unasked())
                .extracting(event -> event.request().arguments().get("acp.paths"), AuditEvent.NotAsked::reason)
                .containsExactly(tuple("[\"a\"]", "the agent ran it without approval, so the turn was cancelled"));
    }

    private void beginOpencode(ToolPolicy policy) throws Exception {
        beginAs(OPENCODE, policy);
        wire.update("tool_call", "'toolCallId':'c0','kind':'execute','status':'pending','rawInput':{'cwd':'/repo'}");
    }

    private Future<AcpAgent> greet(String name) throws Exception {
        Future<AcpAgent> starting = launch(builder(""));
        wire.serve("initialize", "{'protocolVersion':1,'agentInfo':{'name':'" + name + "'}}");
        wire.serve("session/new", "{'sessionId':'s','modes':{'currentModeId':'auto'}}");
        return starting;
    }
}
