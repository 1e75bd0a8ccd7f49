package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.ScriptedAgent.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.testkit.SeenCard;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The process, and agents that misbehave on the wire. */
class WireTest extends AgentFixture {
    private static final String STUBBORN_CHILD = "(trap '' TERM; exec sleep 600) & echo $! > child";

    @Test
    void theAgentGetsItsFolderAndOnlyTheNamedEnvironment() throws Exception {
        Future<AcpAgent> starting =
                launch(builder("env > env").environment(Map.of("KEY", "k")).configuredToAsk());
        assertThat(wire.serve("initialize", "{'protocolVersion':1}"))
                .isEqualTo(json("{'protocolVersion':1,'clientCapabilities':{'elicitation':{'form':{}}}}"));
        assertThat(wire.serve("session/new", "{'sessionId':'s'}"))
                .isEqualTo(json("{'cwd':'" + repo + "','mcpServers':[]}"));
        agent = get(starting);

        assertThat(Files.readAllLines(repo.resolve("env")))
                .filteredOn(setByTheShell -> !setByTheShell.matches("(PWD|SHLVL|_)=.*"))
                .filteredOn(ofTheClient -> !ofTheClient.matches("(APPROVAL_FSM|CODEX|QWEN|OPENCODE)_.*"))
                .containsExactlyInAnyOrder("KEY=k", "PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8");
    }

    @Test
    void theClientsSettingsJoinTheHostsAndTheirFilesGoWithTheAgent() throws Exception {
        String record = "echo \"$CODEX_CONFIG\" > codex; echo \"$OPENCODE_CONFIG_CONTENT\" > opencode;"
                + " ln -s \"$QWEN_CODE_SYSTEM_DEFAULTS_PATH\" qwen";
        start(builder(record)
                .environment(Map.of(
                        "CODEX_CONFIG", "{\"features\": {\"own\": true, \"multi_agent\": true}}",
                        "OPENCODE_CONFIG_CONTENT", "{\"plugin\": [\"own\"], /* a comment */}")));

        assertThat(repo.resolve("codex")).content().contains("\"own\":true", "\"multi_agent\":false");
        assertThat(repo.resolve("opencode")).content().contains("[\"own\",\"file:");
        assertThat(repo.resolve("qwen")).exists();
        agent.close();
        assertThat(Files.exists(repo.resolve("qwen"))).isFalse();
        assertThatThrownBy(builder("").environment(Map.of("CODEX_CONFIG", "sk-1"))::start)
                .hasMessage("the variable CODEX_CONFIG holds no JSON object")
                .hasNoCause();
    }

    @Test
    void strayLinesAndUnknownMessagesArePassedOver() throws Exception {
        start(builder("echo Welcome!"));
        prompt("Go.");

        wire.write("\n\r\n[1]\n42\nnull\n{\"half\":\n{} {}\n\u001b[2J\n");
        wire.send("{'method':'_vendor/news'}");
        wire.send("{'method':'session/update','params':[7]}");
        wire.send("{'method':'session/request_permission'}");
        wire.send("{'id':77,'result':{'stopReason':'end_turn'}}");
        wire.update("weather", "'sunny':true");
        roundTrip();
        wire.say("Done.");

        assertThat(finish("end_turn").text()).isEqualTo("Done.");
    }

    @Test
    void aMessageOf100MegabytesIsAClearErrorAndIsNotReadToItsEnd() throws Exception {
        begin();
        ask(0, TOUCH);
        SeenCard card = pending();
        byte[] megabyte = new byte[1 << 20];

        assertThatThrownBy(() -> {
                    for (int i = 0; i < 100; i++) {
                        wire.toClient.write(megabyte);
                    }
                })
                .isInstanceOf(IOException.class);

        assertThat(failureOf(turn)).hasMessage("the agent sent a message of over 16 MB");
        assertIsWithdrawn(card);
        assertThat(agent.isOpen()).isFalse();
    }

    @Test
    void aMessageThatIsNestedTooDeeplyIsAClearError() throws Exception {
        begin();
        wire.write("[".repeat(5000) + "\n");

        assertThat(failureOf(turn)).hasMessageContaining("nested too deeply");
    }

    @Test
    void endlessTextKeepsItsEndAndSaysThatItIsCut() throws Exception {
        begin();
        wire.say("a".repeat(700_000));
        wire.say("b".repeat(700_000));

        wire.say("c".repeat(700_000) + "The end.");

        String text = finish("end_turn").text();
        assertThat(text.length()).isBetween(999_000, 1_000_000);
        assertThat(text.substring(0, 70) + text.substring(999_000))
                .startsWith("(The start")
                .endsWith("The end.");
    }

    @Test
    void aFullStandardErrorBlocksNothingAndItsEndIsKept() throws Exception {
        start(builder("head -c 5000000 /dev/zero >&2; echo 密钥无效 >&2"));
        prompt("Go.");

        wire.exit();

        AcpException failure = failureOf(turn);
        assertThat(failure.agentOutput()).endsWith("密钥无效\n").hasSizeLessThanOrEqualTo(4096);
        assertThat(failure).hasMessageNotContaining("密钥");
    }

    @Test
    void anExitWithdrawsWhatWaitsAndLeavesNoChild() throws Exception {
        start(builder(STUBBORN_CHILD));
        ProcessHandle child = child();
        prompt("Go.");
        ask(0, TOUCH);
        SeenCard card = pending();

        wire.exit();

        assertThat(failureOf(turn)).hasMessage("the agent exited with code " + ScriptedAgent.EXIT_CODE);
        assertIsWithdrawn(card);
        await().until(() -> !ScriptedAgent.isRunning(child));
    }

    @Test
    void closeKillsAnAgentAndAChildThatIgnoreTheRequestToExit() throws Exception {
        start(builder(STUBBORN_CHILD + "; trap '' TERM"));
        ProcessHandle child = child();

        agent.close();

        assertThat(ProcessHandle.current().children()).isEmpty();
        await().until(() -> !ScriptedAgent.isRunning(child));
    }

    @Test
    void closeDoesNotLetAShellGoOnToItsNextCommand() throws Exception {
        int shells = 20;
        start(builder("sh -c 'sleep 600; : > next' &\n".repeat(shells)));
        await().until(() -> running("sleep").size() == shells);
        List<ProcessHandle> started = ProcessHandle.current().descendants().toList();

        agent.close();

        await().until(() -> started.stream().noneMatch(ScriptedAgent::isRunning));
        assertThat(repo.resolve("next")).doesNotExist();
    }

    @Test
    void closeEndsWhatAnOrphanOfTheAgentHasStartedSince() throws Exception {
        String orphan = "read go < second; sleep 600 & echo $! > pid; mv pid child; wait";
        start(builder("mkfifo first second; (sh -c '" + orphan + "' & read go < first; : > left) &"));
        prompt("Go.");
        finish("end_turn");
        Files.writeString(repo.resolve("first"), "\n");
        await().until(() -> Files.exists(repo.resolve("left")));
        Files.writeString(repo.resolve("second"), "\n");
        await().until(() -> Files.exists(repo.resolve("child")));
        ProcessHandle child = child();

        agent.close();

        await().until(() -> !ScriptedAgent.isRunning(child));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void closeEndsAProcessThatDetachedItselfAtOnce() throws Exception {
        start(builder("(setsid sleep 600 <&- >&- 2>&- & echo $! > child)"));
        ProcessHandle child = child();
        assertThat(ProcessHandle.current().descendants()).doesNotContain(child);

        agent.close();

        await().until(() -> !ScriptedAgent.isRunning(child));
    }

    @Test
    void anExitBetweenPromptsLeavesNoChild() throws Exception {
        start(builder(STUBBORN_CHILD));
        ProcessHandle child = child();
        prompt("Go.");
        finish("end_turn");

        wire.exit();

        await().until(() -> !ScriptedAgent.isRunning(child));
    }

    @Test
    void anAgentThatNeverGreetsIsGivenUp() throws Exception {
        Future<AcpAgent> starting = launch(builder(""));
        wire.expect("initialize");

        pass(Duration.ofMinutes(1));

        assertThat(failureOf(starting)).hasMessageContaining("did not respond to initialize within 60 s");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void anAgentThatStopsReadingCannotBlockTheHost() throws Exception {
        String greetings =
                "echo '{\"id\":1,\"result\":{\"protocolVersion\":1}}'; echo '{\"id\":2,\"result\":{\"sessionId\":\"s\"}}'";
        agent = AcpAgent.builder(List.of("sh", "-c", greetings + "; exec sleep 600"))
                .directory(repo)
                .configuredToAsk()
                .clock(nanos::get)
                .start();

        turn = inBackground(() -> agent.prompt(run, "far more than a pipe holds ".repeat(50_000)));

        await().until(() -> {
            pass(DEFAULT_TURN_TIMEOUT);
            return turn.isDone();
        });
        assertThat(get(turn).stop()).isEqualTo(Stop.TIMED_OUT);
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void anotherVersionOfTheProtocolIsRefused() throws Exception {
        Future<AcpAgent> starting = launch(builder(""));
        wire.serve("initialize", "{'protocolVersion':2}");

        assertThat(failureOf(starting)).hasMessageContaining("version 2");
    }

    @Test
    void badSettingsAreRefusedByName() {
        AcpAgent.Builder missing = AcpAgent.builder(List.of("no-such-agent"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> AcpAgent.builder(List.of()))
                .withMessageContaining("command");
        assertThatThrownBy(missing::start).hasMessageContaining("directory is not set");
        assertThatThrownBy(() -> missing.directory(repo.resolve("typo"))).hasMessageContaining("typo is no folder");
        assertThatThrownBy(() -> missing.turnTimeout(Duration.ZERO)).hasMessageContaining("turnTimeout");
        assertThatThrownBy(() -> missing.environment(Map.of("KEY", "sk-1\0"))).hasMessageNotContaining("sk-1");
        assertThatThrownBy(missing.directory(repo)::start).hasMessageContaining("no-such-agent cannot be started");
    }

    private static List<ProcessHandle> running(String program) {
        return ProcessHandle.current()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/" + program))
                .toList();
    }

    private ProcessHandle child() throws IOException {
        long pid = Long.parseLong(Files.readString(repo.resolve("child")).strip());
        ProcessHandle child = ProcessHandle.of(pid).orElseThrow();
        await().until(() -> child.info().command().orElse("").endsWith("sleep"));
        return child;
    }
}
