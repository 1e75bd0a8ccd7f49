package io.github.approvalfsm.examples.codingbot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The whole bot over HTTP, with an agent in a real process. Only Feishu and the agent's program are stand-ins. */
class CodingBotTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @TempDir
    Path repository;

    @TempDir
    Path worktrees;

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
    void namedPeopleGiveTasksAndEachThreadHasItsOwnAgentAndWorktree() throws Exception {
        chat.say("ou_stranger", "@_user_1 stranger.txt");
        chat.awaitText(text -> text.contains("not among the people"));
        assertThat(home).isEmptyDirectory();

        chat.say("ou_alice", "@_user_1 one.txt");
        String thread = chat.lastSaidId();
        cardFor("one.txt").click("ou_stranger", "Allow");
        assertThat(written()).isEmpty();
        cardFor("one.txt").click("ou_bob", "Allow");
        String reply = awaitReply("one.txt was prompt 1");
        Path worktree = written().get(0).getParent();
        assertThat(reply).contains("chat/" + worktree.getFileName());

        chat.sayInNewThread("ou_alice", "@_user_1 other.txt");
        cardFor("other.txt").click("ou_bob", "Reject");
        assertThat(awaitReply("other.txt was prompt 1")).contains("One of the agent's calls was refused.");

        chat.replyInThread(thread, "ou_bob", "@_user_1 two.txt");
        FeishuCard busy = cardFor("two.txt");
        chat.replyInThread(thread, "ou_bob", "@_user_1 three.txt");
        awaitReply("I am still working");
        busy.click("ou_alice", "Allow");
        cardFor("three.txt").click("ou_alice", "Allow");
        awaitReply("three.txt was prompt 3");

        assertThat(runningAgents()).hasSize(2);
        assertThat(worktrees.toFile().list()).hasSize(2);
        bot.close();
        assertThat(runningAgents()).isEmpty();
        assertThat(worktrees.toFile().list()).hasSize(1);
        assertThat(worktree.toFile().list()).containsExactlyInAnyOrder(".git", "one.txt", "two.txt", "three.txt");
        assertThat(repository.toFile().list()).containsExactly(".git");
    }

    @Test
    void aReplyOutsideAnyThreadGoesToTheAgentOfItsChain() throws Exception {
        chat.say("ou_alice", "@_user_1 one.txt");
        FeishuCard first = cardFor("one.txt");
        first.click("ou_bob", "Allow");
        awaitReply("one.txt was prompt 1");

        chat.reply(first.messageId(), "ou_alice", "@_user_1 two.txt");
        cardFor("two.txt").click("ou_bob", "Allow");

        awaitReply("two.txt was prompt 2");
        assertThat(runningAgents()).hasSize(1);
    }

    @Test
    void aStopEndsTheTaskAndItsFollowUpButNotTheConversation() throws Exception {
        chat.say("ou_alice", "@_user_1 one.txt");
        String thread = chat.lastSaidId();
        cardFor("one.txt");
        chat.replyInThread(thread, "ou_alice", "@_user_1 two.txt");
        awaitReply("I am still working");

        chat.replyInThread(thread, "ou_alice", "@_user_1 stop");

        chat.awaitCard(card -> card.shows("Stopped by"));
        chat.replyInThread(thread, "ou_alice", "@_user_1 three.txt");
        cardFor("three.txt").click("ou_alice", "Allow");
        assertThat(awaitReply("three.txt was prompt 2")).contains("its own branch");
        assertThat(written()).singleElement().satisfies(file -> assertThat(file).hasFileName("three.txt"));
    }

    @Test
    void eightThreadsWorkAtOnceAndANinthMustWaitForAnIdleAgent() throws Exception {
        List<String> files = IntStream.range(0, 8).mapToObj(i -> i + ".txt").toList();
        files.forEach(file -> chat.sayInNewThread("ou_alice", "@_user_1 " + file));
        List<FeishuCard> cards = files.stream().map(this::cardFor).toList();
        chat.sayInNewThread("ou_bob", "@_user_1 ninth.txt");
        awaitReply("All my agents are busy");

        cards.forEach(card -> card.click("ou_alice", "Allow"));
        files.forEach(file -> awaitReply(file + " was prompt 1"));
        chat.sayInNewThread("ou_bob", "@_user_1 ninth.txt");
        cardFor("ninth.txt").click("ou_bob", "Allow");
        awaitReply("ninth.txt was prompt 1");

        assertThat(runningAgents()).hasSize(8);
        assertThat(written()).hasSize(9).extracting(Path::getParent).doesNotHaveDuplicates();
    }

    @BeforeEach
    void start() throws Exception {
        String init =
                "git init -q && git -c user.name=Bot -c user.email=bot@example.com commit -q --allow-empty -m First";
        assertThat(new ProcessBuilder("sh", "-c", init)
                        .directory(repository.toFile())
                        .start()
                        .waitFor())
                .isZero();
        bot = SpringApplication.run(
                CodingBot.class,
                "--approval-fsm.feishu.base-url=" + feishu.baseUrl(),
                "--approval-fsm.feishu.app-id=" + feishu.appId(),
                "--approval-fsm.feishu.app-secret=" + feishu.appSecret(),
                "--approval-fsm.feishu.verification-token=" + feishu.verificationToken(),
                "--approval-fsm.feishu.encrypt-key=key",
                "--coding.people=ou_alice,ou_bob",
                "--coding.repository=" + repository,
                "--coding.worktrees=" + worktrees,
                "--coding.command=sh,"
                        + Path.of(getClass().getResource("/agent.sh").toURI()),
                "--coding.home=" + home,
                "--server.address=127.0.0.1",
                "--server.port=0");
        String port = bot.getEnvironment().getProperty("local.server.port");
        feishu.sendCallbacksTo(URI.create("http://127.0.0.1:" + port + "/feishu/callback"));
    }

    private FeishuCard cardFor(String file) {
        return chat.awaitCard(card -> card.hasButtons() && card.shows("Create " + file) && card.shows("+┊hello"));
    }

    /** The agent writes the file's name between asterisks, so a reply starts with it only if it is drawn as Markdown. */
    private String awaitReply(String start) {
        return chat.awaitText(text -> text.startsWith(start));
    }

    private List<Path> written() throws IOException {
        try (Stream<Path> files = Files.walk(worktrees)) {
            return files.filter(file -> file.toString().endsWith(".txt")).toList();
        }
    }

    private List<ProcessHandle> runningAgents() throws IOException {
        return Files.readAllLines(home.resolve("pids")).stream()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .toList();
    }
}
