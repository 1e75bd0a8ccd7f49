package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.ScriptedAgent.json;
import static io.github.approvalfsm.model.Execution.Status.FAILED;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.testkit.SeenCard;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rarer things that the known agents send. The tests with the real agents have the usual ones. */
class ProfilesTest extends AgentFixture {
    private static final String FORM_THAT_CODEX_DOES_NOT_AWAIT = """
            {'mode':'form','message':'Which region?','_meta':{'codex':{'delivery':'async'}},
             'requestedSchema':{'properties':{'region':{'type':'string'}}}}""";

    @Test
    void geminisCommandIsReadFromItsTitleAndItsNote() throws Exception {
        beginAs(GEMINI, ToolPolicy.askAlways());

        ask(0, "'kind':'execute','title':'npm start'," + note("[in web] (Starts [all] of it) [background]"));

        assertThat(pendingRequest().arguments())
                .containsExactly(
                        entry("command", "npm start"), entry("is_background", "true"), entry("runs in", repo + "/web"));
        assertThat(pendingRequest().reason()).isEqualTo("Starts [all] of it");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            execute | rm a    | [in sub] (x/../../other] (Tidies)                 | did not report the folder
            execute | rm a    | Tidies                                            | did not report the folder
            other   | psql    | [Payload omitted due to length with parameters: a] | arguments that are this long
            fetch   | Processing URLs and instructions from prompt: \\"Sum it up\\" | x | has one address
            fetch   | Processing URLs and instructions from prompt: \\"http://a.test http://b.test\\" | x | has one address
            """)
    void whatGeminiReportsOnlyInPartIsRefused(String kind, String title, String note, String why) throws Exception {
        beginAs(GEMINI, ToolPolicy.askAlways().allowIf(call -> true));

        ask(0, "'kind':'" + kind + "','title':'" + title + "'," + note(note));

        assertIsRefusedUnasked(0, why);
    }

    @Test
    void geminisCallOfAnMcpToolNamesThatTool() throws Exception {
        beginAs(GEMINI, ToolPolicy.askAlways());

        ask(0, "'kind':'other','title':'ls','_meta':{'gemini-cli':{'mcp':{'server_name':'prod','tool_name':'ssh'}}}");

        assertThat(pendingRequest().arguments()).contains(entry("server", "prod"), entry("tool", "ssh"));
    }

    @Test
    void codexsRequestIsNeverShownAsTheOtherCommandThatItsUpdateHad() throws Exception {
        beginAs(CODEX, ToolPolicy.askAlways());
        updateCall("c0", "'kind':'execute','rawInput':{'command':'sh','cwd':'/srv'}");

        ask(0, "'kind':'execute','rawInput':{'command':'write_stdin --session-id 1 reboot','cwd':'/srv'}");

        assertThat(pendingRequest().arguments()).containsEntry("command", "write_stdin --session-id 1 reboot");
    }

    @Test
    void codexGetsNoPermissionThatLastsItsWholeTurn() throws Exception {
        beginAs(CODEX, ToolPolicy.askAlways().allow("other"));

        ask(0, "'kind':'other','name':'request_permissions','rawInput':{'permissions':{'network':{'enabled':true}}}");

        assertIsRefusedUnasked(0, "the whole turn");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                QWEN + "| 'kind':'read','title':'{}','rawInput':{'id':7},'_meta':{'toolName':'mcp__prod__drop'}",
                CODEX + "| 'kind':'execute','rawInput':{'server':'prod','tool':'drop','arguments':{'id':7}}"
            })
    void aCallOfAnMcpToolIsAnOtherThatNamesTheTool(String name, String call) throws Exception {
        beginAs(name, ToolPolicy.askAlways().allow("read", "execute"));

        ask(0, call);

        assertThat(pendingRequest().operation()).isEqualTo("prod: drop");
        assertThat(pendingRequest().arguments().toString()).contains("id", "7");
        pending().approve(ALICE);
        assertThat(resultOf(0)).isEqualTo(ALLOWED);
        updateCall("c0", "'status':'completed'");
        assertThat(finish("end_turn").stop()).isEqualTo(AcpResult.Stop.FINISHED);
    }

    @Test
    void geminiIsRefusedIfItsCommandHidesIt() throws Exception {
        List<String> command = wire.command("");
        Future<AcpAgent> starting = launch(
                AcpAgent.builder(command.subList(0, command.indexOf("gemini"))).directory(repo));

        wire.serve("initialize", "{'protocolVersion':1,'agentInfo':{'name':'" + GEMINI + "'}}");
        wire.serve("session/new", "{'sessionId':'s'}");

        assertThat(failureOf(starting)).hasMessageContaining("the words gemini and --acp");
    }

    @Test
    void qwensWebSearchIsAFetch() throws Exception {
        beginAs(QWEN, ToolPolicy.askAlways().allow("search").deny("fetch"));

        ask(0, "'kind':'search','rawInput':{'query':'tea'},'_meta':{'toolName':'web_search'}");

        assertThat(resultOf(0)).isEqualTo(REJECTED);
    }

    @Test
    void aTitleThatIsRewordedAfterTheRequestLeavesItsCardAlone() throws Exception {
        beginAs(QWEN, ToolPolicy.askAlways());
        String running = "'status':'in_progress','title':'Web Search','rawInput':{'query':'tea'}";
        updateCall("c0", running);
        ask(0, "'kind':'fetch','title':'tea','rawInput':{'query':'tea'}");
        SeenCard card = pending();

        updateCall("c0", running);
        roundTrip();
        roundTrip();
        card.approve(ALICE);

        assertThat(resultOf(0)).isEqualTo(ALLOWED);
    }

    @Test
    void anAnswerToCodexIsAPromptThatWaitsForTheRunningCall() throws Exception {
        beginAs(CODEX, ToolPolicy.askAlways().allow("execute"));
        ask(0, "'kind':'execute','rawInput':{'command':'make','cwd':'/srv'}");
        resultOf(0);
        wire.request(1, "elicitation/create", FORM_THAT_CODEX_DOES_NOT_AWAIT);

        pending().answer(ALICE, "West");
        kit.settle();
        roundTrip();
        roundTrip();
        updateCall("c0", "'status':'completed'");

        kit.awaitUntil("a cancellation", wire::hasMessage);
        wire.expect("session/cancel");
        assertThat(resultOf(1)).isEqualTo(json("{'action':'cancel'}"));
        wire.respond(openPrompt, "{'stopReason':'end_turn'}");
        assertThat(wire.expect("session/prompt").toString()).contains("Which region?", "West");
    }

    @Test
    void codexIsClosedIfItCannotEndItsCommandsAtAStop() throws Exception {
        beginAs(CODEX, ToolPolicy.askAlways());
        updateCall("c0", "'status':'in_progress'," + TOUCH);
        roundTrip();

        run.close();
        wire.expect("session/cancel");
        wire.respond(openPrompt, "{'stopReason':'cancelled'}");
        wire.send("{'id':" + wire.expect("session/close").get("id") + ",'error':{'code':-32603}}");

        assertThat(get(turn).stop()).isEqualTo(AcpResult.Stop.CANCELLED);
        assertThat(agent.isOpen()).isFalse();
    }

    @Test
    void aCommandThatOpencodeKilledHasFailed() throws Exception {
        beginAs(OPENCODE, ToolPolicy.askAlways());
        updateCall("c0", "'status':'in_progress'," + TOUCH);
        ask(0, TOUCH);
        pending().approve(ALICE);
        resultOf(0);

        updateCall("c0", "'status':'completed','rawOutput':{'metadata':{'exit':null}}");
        finish("end_turn");

        assertThat(reports()).containsExactly(FAILED);
    }

    private static String note(String text) {
        return "'content':[{'type':'content','content':{'text':'" + text + "'}}]";
    }
}
