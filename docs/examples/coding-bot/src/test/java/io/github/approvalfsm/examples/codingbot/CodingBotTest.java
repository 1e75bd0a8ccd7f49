package io.github.approvalfsm.examples.codingbot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The whole bot over HTTP, with an agent in a real process. Only Feishu and the agent's program are stand-ins. */
class CodingBotTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int MOST_AGENTS = 3;

    @TempDir
    Path folder;

    @TempDir
    Path home;

    final FakeFeishu feishu = FakeFeishu.builder()
            .encryptKey("key")
            .callbackTimeout(PATIENCE)
            .patience(PATIENCE)
            .start();
    final FeishuChat chat = feishu.chat("oc_team");
    ConfigurableApplicationContext bot;

    @AfterEach
    void stop() {
        bot.close();
        feishu.close();
    }

    @Test
    void namedPeopleGiveTasksAndEachThreadKeepsItsConversation() throws Exception {
        start("30m");
        chat.say("ou_stranger", "@_user_1 stranger.txt");
        chat.awaitText(text -> text.contains("not among the people"));
        assertThat(home).isEmptyDirectory();

        chat.say("ou_alice", "@_user_1 one.txt");
        String thread = chat.lastSaidId();
        cardFor("one.txt").click("ou_stranger", "Allow");
        assertThat(folder).isEmptyDirectory();
        cardFor("one.txt").click("ou_bob", "Allow");
        chat.awaitText("one.txt was prompt 1"::equals);

        chat.sayInNewThread("ou_alice", "@_user_1 other.txt");
        cardFor("other.txt").click("ou_bob", "Reject");
        chat.awaitText("other.txt was prompt 1\n\nOne of the agent's calls was refused."::equals);

        chat.replyInThread(thread, "ou_bob", "@_user_1 stopped.txt");
        cardFor("stopped.txt");
        chat.replyInThread(thread, "ou_bob", "@_user_1 stop");
        chat.awaitText(text -> text.contains("Stopped."));

        chat.replyInThread(thread, "ou_bob", "@_user_1 two.txt");
        cardFor("two.txt").click("ou_alice", "Allow");
        chat.awaitText("two.txt was prompt 3"::equals);
        assertThat(chat.texts()).noneMatch(text -> text.contains("stopped.txt"));

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("one.txt", "two.txt");
        assertThat(runningAgents()).hasSize(2);
        bot.close();
        assertThat(runningAgents()).isEmpty();
    }

    @Test
    void aStopUnderTheTasksOwnMessageStopsIt() throws Exception {
        start("30m");
        chat.say("ou_alice", "@_user_1 one.txt");
        cardFor("one.txt");

        chat.replyInThread(chat.lastSaidId(), "ou_alice", "@_user_1 stop");

        chat.awaitCard(card -> card.shows("Stopped by"));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anIdleAgentMakesRoomForANewOneButABusyOneDoesNot() throws Exception {
        start("30m");
        chat.say("ou_alice", "@_user_1 waiting.txt");
        FeishuCard waiting = cardFor("waiting.txt");

        for (int i = 0; i < MOST_AGENTS; i++) {
            chat.sayInNewThread("ou_alice", "@_user_1 " + i + ".txt");
            cardFor(i + ".txt").click("ou_alice", "Allow");
            chat.awaitText((i + ".txt was prompt 1")::equals);
        }

        assertThat(runningAgents()).hasSize(MOST_AGENTS);
        waiting.click("ou_alice", "Allow");
        chat.awaitText("waiting.txt was prompt 1"::equals);
    }

    @Test
    void anIdleAgentIsClosedAndItsThreadGetsANewOne() throws Exception {
        start("1s");
        chat.say("ou_alice", "@_user_1 one.txt");
        String thread = chat.lastSaidId();
        cardFor("one.txt").click("ou_alice", "Allow");

        await().atMost(PATIENCE).until(() -> runningAgents().isEmpty());

        chat.replyInThread(thread, "ou_alice", "@_user_1 two.txt");
        cardFor("two.txt").click("ou_alice", "Allow");
        chat.awaitText("two.txt was prompt 1"::equals);
    }

    private void start(String idle) throws Exception {
        bot = SpringApplication.run(
                CodingBot.class,
                "--approval-fsm.feishu.base-url=" + feishu.baseUrl(),
                "--approval-fsm.feishu.app-id=" + feishu.appId(),
                "--approval-fsm.feishu.app-secret=" + feishu.appSecret(),
                "--approval-fsm.feishu.verification-token=" + feishu.verificationToken(),
                "--approval-fsm.feishu.encrypt-key=key",
                "--coding.people=ou_alice,ou_bob",
                "--coding.folder=" + folder,
                "--coding.command=sh,"
                        + Path.of(getClass().getResource("/agent.sh").toURI()),
                "--coding.environment.[HOME]=" + home,
                "--approval-fsm.max-concurrent-messages=" + MOST_AGENTS,
                "--coding.idle=" + idle,
                "--server.address=127.0.0.1",
                "--server.port=0");
        String port = bot.getEnvironment().getProperty("local.server.port");
        feishu.sendCallbacksTo(URI.create("http://127.0.0.1:" + port + "/feishu/callback"));
    }

    private FeishuCard cardFor(String file) {
        return chat.awaitCard(card -> card.hasButtons() && card.shows("Create " + file) && card.shows("+┊hello"));
    }

    private List<ProcessHandle> runningAgents() throws IOException {
        return Files.readAllLines(home.resolve("pids")).stream()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .toList();
    }
}
