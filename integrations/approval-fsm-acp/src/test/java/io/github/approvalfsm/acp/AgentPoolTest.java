package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.AgentFixture.ALICE;
import static io.github.approvalfsm.acp.AgentFixture.get;
import static io.github.approvalfsm.acp.AgentFixture.inBackground;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.SeenCard;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each conversation here is a direct chat, and each agent is a shell in a real process. */
@Timeout(120)
class AgentPoolTest {
    private static final String KEY = "made-up-4f9a1c77";
    private static final String NEW_AGENT = "A new agent took this task";

    /** It numbers its prompts. It fails at "exit" and "error", and otherwise asks to add the prompt to a file. */
    private static final String AGENT = """
            read -r line; echo '{"id":1,"result":{"protocolVersion":1}}'
            read -r line; echo '{"id":2,"result":{"sessionId":"s"}}'
            id=2
            while read -r line; do
              case $line in *session/prompt*) ;; *) continue; esac
              id=$((id + 1)); task=${line##*'"text":"'}; task=${task%%'"'*}
              echo '{"method":"session/update","params":{"sessionId":"s","update":{"sessionUpdate":"agent_message_chunk",' \\
                '"content":{"text":"'"$task is prompt $((id - 2))."'"}}}}'
              case $task in
                exit) echo "out of memory near $MODEL_API_KEY" >&2; exit 7 ;;
                error) echo '{"id":'$id',"error":{"code":-32603,"message":"Internal error",' \\
                  '"data":{"details":"'"$MODEL_API_KEY"' has no credit"}}}'; continue ;;
              esac
              echo '{"id":0,"method":"session/request_permission","params":{"toolCall":{"toolCallId":"c'$id'","title":"x"},' \\
                '"options":[{"optionId":"yes","kind":"allow_once"}]}}'
              while read -r line; do case $line in *outcome*) break; esac; done
              case $line in *yes*) echo "$task" >> done.txt; esac
              case $task in defy) echo '{"method":"session/update","params":{"sessionId":"s","update":' \\
                '{"sessionUpdate":"tool_call_update","toolCallId":"c'$id'","status":"completed"}}}'; esac
              echo '{"id":'$id',"result":{"stopReason":"end_turn"}}'
            done""";

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create().withPatience(Duration.ofSeconds(30));

    @TempDir
    Path parent;

    final AtomicLong nanos = new AtomicLong();
    final AtomicInteger messages = new AtomicInteger();
    final Folders folders = new Folders();
    AcpAgent.Builder agents = AcpAgent.builder(List.of("sh", "-c", AGENT))
            .environment(Map.of("MODEL_API_KEY", KEY))
            .configuredToAsk()
            .clock(nanos::get);
    AgentPool pool;

    record Sent(String id, ApprovalRun run, Future<String> reply) {}

    /** Notes each breach of the promise that a conversation's folder is opened and released in turn. */
    final class Folders implements AgentFolders {
        final Set<String> open = ConcurrentHashMap.newKeySet();
        final List<String> breaches = new CopyOnWriteArrayList<>();
        volatile Runnable duringRelease = () -> {};

        @Override
        public Path open(String conversation) throws IOException {
            Path folder = Files.createDirectories(parent.resolve(conversation));
            if (!open.add(conversation)) {
                breaches.add(conversation + " was opened twice");
            }
            return folder;
        }

        @Override
        public void release(Path folder) {
            duringRelease.run();
            if (!open.remove(folder.getFileName().toString())) {
                breaches.add(folder + " was released twice");
            }
        }
    }

    @AfterEach
    void nothingIsLeft() {
        pool.close();
        assertThat(folders.breaches).isEmpty();
        assertThat(folders.open).isEmpty();
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void eachConversationKeepsItsAgentAndItsFolder() throws Exception {
        pool = builder().build();

        assertThat(complete("a", "one")).startsWith("one is prompt 1.").contains("`" + parent.resolve("a") + "`");
        assertThat(complete("b", "two")).startsWith("two is prompt 1.");
        assertThat(complete("a", "three")).isEqualTo("three is prompt 2.");

        assertThat(parent.resolve("a/done.txt")).hasContent("one\nthree");
        assertThat(parent.resolve("b/done.txt")).hasContent("two");
    }

    @Test
    void followUpsAreAcknowledgedAndTakenInOrderButLeaveRoomForOthers() throws Exception {
        pool = builder().maxAgents(2).maxFollowUps(2).build();
        Sent first = send("a", "one");
        pending(first);

        Sent second = acknowledged(send("a", "two"));
        Sent third = acknowledged(send("a", "three"));
        assertThat(get(send("a", "four").reply)).contains("too much to do in this conversation");
        assertThat(complete("b", "other")).startsWith("other is prompt 1.");

        for (Sent each : List.of(first, second, third)) {
            allow(each);
        }
        assertThat(parent.resolve("a/done.txt")).hasContent("one\ntwo\nthree");
        assertThat(kit.messenger().repliesTo(first.id)).isEmpty();
    }

    @Test
    void aStoppedFollowUpLeavesAtOnceAndNeverReachesTheAgent() throws Exception {
        pool = builder().build();
        Sent first = send("a", "one");
        pending(first);
        Sent second = acknowledged(send("a", "two"));

        second.run.stop(Operator.of(ALICE));

        assertThat(get(second.reply)).isEmpty();
        allow(first);
        assertThat(complete("a", "three")).isEqualTo("three is prompt 2.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theChatIsWarnedOnceOfAnActWithoutApprovalEvenAfterAStop(boolean isStopped) throws Exception {
        pool = builder().build();
        Sent task = send("a", "defy");
        SeenCard card = pending(task);

        if (isStopped) {
            task.run.stop(Operator.of(ALICE));
        } else {
            card.reject(ALICE);
        }

        assertThat(get(task.reply)).startsWith("defy is prompt 1.").doesNotContain("without approval");
        kit.awaitUntil("a reply", () -> !kit.messenger().repliesTo(task.id).isEmpty());
        assertThat(kit.messenger().repliesTo(task.id))
                .singleElement()
                .asString()
                .contains("acted without approval");
    }

    @Test
    void aTaskWhoseRunAShutdownHasClosedIsNotDroppedInSilence() {
        pool = builder().build();
        ChatMessage message = ChatMessage.builder("m", "a", Operator.of(ALICE), Instant.EPOCH)
                .text("one")
                .build();
        ApprovalRun run = kit.approvals().open(message, Approvers.of(ALICE));
        kit.approvals().beginShutdown();

        assertThat(pool.answer(message, run)).isEqualTo("The task was cancelled before it was done.");
    }

    @Test
    void theAgentThatHasBeenIdleForLongestMakesRoomButABusyOneNeverDoes() throws Exception {
        pool = builder().maxAgents(3).build();
        Sent busy = send("busy", "one");
        pending(busy);
        complete("recent", "one");
        complete("old", "one");
        complete("recent", "two");

        pending(send("new", "one"));
        assertThat(folders.open).containsExactlyInAnyOrder("busy", "recent", "new");
        pending(send("recent", "three"));
        assertThat(get(send("old", "two").reply)).contains("All my agents are busy");

        assertThat(allow(busy)).startsWith("one is prompt 1.");
        assertThat(complete("old", "two")).startsWith("two is prompt 1.").contains(NEW_AGENT);
        assertThat(parent.resolve("old/done.txt")).hasContent("one\ntwo");
    }

    @Test
    void aTaskThatComesAsItsFolderIsReleasedWaitsForThat() throws Exception {
        agents.idleTimeout(Duration.ofMinutes(30));
        pool = builder().build();
        complete("a", "one");
        Semaphore mayRelease = new Semaphore(0);
        folders.duringRelease = mayRelease::acquireUninterruptibly;
        nanos.addAndGet(Duration.ofMinutes(30).toNanos());
        kit.awaitUntil("a release", mayRelease::hasQueuedThreads);
        folders.duringRelease = () -> {};

        Sent late = send("a", "two");
        complete("b", "meanwhile");
        mayRelease.release();

        assertThat(allow(late)).startsWith("two is prompt 1.").contains(NEW_AGENT);
        assertThat(kit.messenger().repliesTo(late.id)).isEmpty();
    }

    @Test
    void theChatAndTheLogSayWhyAnAgentFailedButNeitherHasItsKey() throws Exception {
        pool = builder().build();
        complete("a", "one");
        PrintStream standardError = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            assertThat(get(send("a", "error").reply))
                    .startsWith("error is prompt 2.")
                    .endsWith("Internal error: ‹masked 16› has no credit");
            assertThat(get(send("a", "exit").reply))
                    .isEqualTo("exit is prompt 3.\n\nThe task ended, because the agent exited with code 7."
                            + " The bot's log has its last output.");
        } finally {
            System.setErr(standardError);
        }

        assertThat(log.toString(UTF_8))
                .contains("has no credit", "exited with code 7", "out of memory")
                .doesNotContain(KEY);
        assertThat(complete("a", "two")).startsWith("two is prompt 1.").contains(NEW_AGENT);
    }

    @Test
    void aStartThatFailsSaysWhyAndKeepsNoPlace() throws Exception {
        agents = AcpAgent.builder(List.of("no-such-agent"));
        pool = builder().maxAgents(1).build();
        Files.createFile(parent.resolve("taken"));

        assertThat(get(send("a", "one").reply))
                .isEqualTo("The task ended, because the agent's program no-such-agent cannot be started.");
        assertThat(folders.open).isEmpty();
        assertThat(get(send("taken", "one").reply)).contains("its folder could not be made", "taken");
        assertThat(get(send("b", "one").reply)).contains("cannot be started");
    }

    @Test
    void closingEndsTheTasksAtWorkAndThoseThatWait() throws Exception {
        pool = builder().build();
        Sent first = send("a", "one");
        pending(first);
        Sent second = acknowledged(send("a", "two"));

        pool.close();

        assertThat(folders.open).isEmpty();
        assertThat(get(first.reply)).startsWith("one is prompt 1.\n\nThe task was cancelled");
        assertThat(get(second.reply)).isEqualTo("The task was cancelled before it was done.");
        assertThat(get(send("b", "one").reply)).contains("shutting down");
        assertThat(parent.resolve("a")).isEmptyDirectory();
    }

    @Test
    void manyConversationsShareFewPlacesAndNoTaskIsLostOrMisplaced() throws Exception {
        agents.policy(ToolPolicy.askAlways().allow("other"));
        pool = builder().maxAgents(6).build();
        Set<String> answered = ConcurrentHashMap.newKeySet();
        List<Future<?>> people = new ArrayList<>();
        for (int person = 0; person < 10; person++) {
            Random random = new Random(person);
            String name = "p" + person;
            people.add(inBackground(() -> {
                for (int i = 0; i < 12; i++) {
                    String conversation = "c" + random.nextInt(20);
                    String task = conversation + "-" + name + "-" + i;
                    String reply = get(send(conversation, task).reply);
                    if (!reply.contains("I did not take this task")) {
                        assertThat(reply).startsWith(task + " is prompt");
                        answered.add(task);
                    }
                }
                return null;
            }));
        }
        for (Future<?> person : people) {
            person.get();
        }

        List<String> done = new ArrayList<>();
        for (String conversation : parent.toFile().list()) {
            List<String> tasks = Files.readAllLines(parent.resolve(conversation).resolve("done.txt"));
            assertThat(tasks).allMatch(task -> task.startsWith(conversation + "-"));
            done.addAll(tasks);
        }
        assertThat(done).containsExactlyInAnyOrderElementsOf(answered).hasSizeGreaterThanOrEqualTo(6);
        assertThat(folders.open).hasSizeLessThanOrEqualTo(6);
    }

    @Test
    void onlyApproversGiveTasksUnlessOthersAreNamed() throws Exception {
        pool = builder().build();
        assertThat(get(send("ou_bob", "a", "one").reply)).contains("not among the people");
        assertThat(parent).isEmptyDirectory();
        pool.close();

        pool = builder().requesters(Approvers.of("ou_bob")).build();
        assertThat(get(send("a", "one").reply)).contains("not among the people");
        assertThat(allow(send("ou_bob", "a", "one"))).startsWith("one is prompt 1.");
    }

    @Test
    void limitsThatCouldServeNobodyAreRefused() {
        pool = builder().build();
        assertThatIllegalArgumentException().isThrownBy(() -> builder().maxAgents(0));
        assertThatIllegalArgumentException().isThrownBy(() -> builder().maxFollowUps(-1));
    }

    private AgentPool.Builder builder() {
        return AgentPool.builder(kit.approvals(), agents, folders);
    }

    private Sent send(String conversation, String text) {
        return send(ALICE, conversation, text);
    }

    private Sent send(String sender, String conversation, String text) {
        nanos.incrementAndGet();
        ChatMessage message = ChatMessage.builder(
                        "m" + messages.incrementAndGet(), conversation, Operator.of(sender), Instant.EPOCH)
                .inDirectChat()
                .text(text)
                .build();
        ApprovalRun run = kit.approvals().open(message, Approvers.of(ALICE));
        return new Sent(message.id(), run, inBackground(() -> {
            try (run) {
                return pool.answer(message, run);
            }
        }));
    }

    private Sent acknowledged(Sent followUp) {
        kit.awaitUntil("a reply", () -> !kit.messenger().repliesTo(followUp.id).isEmpty());
        assertThat(kit.messenger().repliesTo(followUp.id))
                .singleElement()
                .asString()
                .contains("still working");
        return followUp;
    }

    private SeenCard pending(Sent task) {
        return kit.chat(task.id).awaitPending();
    }

    private String allow(Sent task) throws Exception {
        pending(task).approve(ALICE);
        return get(task.reply);
    }

    private String complete(String conversation, String text) throws Exception {
        return allow(send(conversation, text));
    }
}
