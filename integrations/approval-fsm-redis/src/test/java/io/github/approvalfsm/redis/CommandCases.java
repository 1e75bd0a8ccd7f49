package io.github.approvalfsm.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.Messenger;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What people type that a guessing inbox gets wrong, through a real binding. Tasks go to the owner. Commands go to the
 * receiver, which is the same bot, or another replica if there is a Redis.
 */
abstract class CommandCases {
    /** What {@link #responseTo} gives for a message that went to the bot's own code. */
    private static final String HANDLED = "handled";

    private static final String HINT = "Nothing is decided yet";
    private static final String STOPPED = "Stopped.";

    private record Bot(Approvals approvals, Optional<RedisRouter> router, Runnable takeMessages) {}

    /** {@code message} gave the task. */
    private record Task(String message, ApprovalRun run, ChatPlatform.Card card) {
        boolean waits() {
            return run.stateOf("perm-1").equals(Optional.of(RequestState.DISPLAYING_PENDING));
        }
    }

    private final ChatPlatform platform;
    private final boolean usesThreads;
    private final Optional<URI> redis;
    private final String group;
    private final String alice;
    private final String bob;
    private final List<Bot> bots = new ArrayList<>();
    private final List<ChatMessage> handled = new CopyOnWriteArrayList<>();
    private final Map<String, ApprovalRun> runsByTask = new ConcurrentHashMap<>();

    /** Tests share one Redis, and a secret of its own keeps each from hearing the last one's replicas. */
    private final String secret = UUID.randomUUID().toString();

    private Bot owner;
    private Bot receiver;

    CommandCases(ChatPlatform platform, boolean usesThreads, Optional<URI> redis) {
        this.platform = platform;
        this.usesThreads = usesThreads;
        this.redis = redis;
        group = platform.group();
        alice = platform.person("alice");
        bob = platform.person("bob");
    }

    @BeforeEach
    void startBots() {
        owner = startBot();
        receiver = redis.isPresent() ? startBot() : owner;
    }

    @AfterEach
    void stopAll() {
        bots.forEach(CommandCases::stop);
        platform.close();
    }

    @Test
    void anApprovalThatGoesOnDecidesNothingAndTheCodeAloneDoes() {
        Task task = start(owner, group, null, bob, "@bot deploy");

        assertThat(responseTo(group, task.card().id(), alice, "approve please")).isEqualTo(HANDLED);
        assertThat(responseTo(group, null, alice, "approve " + task.card().code() + " please"))
                .isEqualTo(HANDLED);
        assertThat(task.waits()).isTrue();

        assertThat(responseTo(group, null, alice, "approve " + task.card().code()))
                .endsWith("Allowed.");
        assertThat(task.run().stateOf("perm-1")).contains(RequestState.RESOLVED_APPROVED);
    }

    @ParameterizedTest
    @CsvSource({"@bot APPROVE `CODE`", "@bot　允许：*CODE*！", "Approve _CODE_ @bot", "@bot ａｐｐｒｏｖｅ CODE"})
    void aCodeCountsHoweverItIsDressed(String text) {
        Task task = start(owner, group, null, bob, "@bot deploy");

        assertThat(responseTo(
                        group,
                        task.message(),
                        alice,
                        text.replace("CODE", task.card().code())))
                .endsWith("Allowed.");
    }

    @Test
    void aVerbUnderTheCardOfAReplicaThatHasLeftDecidesNoOtherCard() {
        ApprovalRun run = receiver.approvals().open("first", group, Approvers.of(alice));
        run.ask(request("the first"));
        Task first = new Task("", run, platform.awaitCard(group, "the first"));
        Bot leaving = redis.isPresent() ? owner : startBot();
        Task second = start(leaving, group, first.card().id(), bob, "@bot deploy");
        stop(leaving);

        responseTo(group, second.card().id(), alice, "approve");

        assertThat(first.waits()).isTrue();
    }

    @Test
    void aTimedGrantOutlivesItsRunUntilAStopButNotAmongReplicas() {
        Task task = start(owner, group, null, bob, "@bot deploy api");
        platform.press(group, alice, "Allow for 30 min");
        await().atMost(ChatPlatform.PATIENCE)
                .until(() -> owner.approvals().grants().size() == 1);

        task.run().close();

        assertThat(owner.approvals().grants()).hasSize(redis.isPresent() ? 0 : 1);
        assertThat(responseTo(group, task.message(), bob, "@bot stop"))
                .contains(redis.isPresent() ? "Nothing was running" : "timed grants here that you may end have ended");
        assertThat(owner.approvals().grants()).isEmpty();
    }

    @Test
    void anApproversStopUnderSomeonesTaskStopsThatRunAndNotHerOwn() {
        Task hers = start(receiver, group, null, alice, "@bot deploy docs");
        Task his = start(owner, group, null, bob, "@bot deploy api");

        assertThat(responseTo(group, his.message(), alice, "@bot stop")).contains(STOPPED);

        assertThat(his.run().isOpen()).isFalse();
        assertThat(hers.waits()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"true, ''", "false, '@bot '"})
    void aStopAsTheNextMessageStopsTheTask(boolean isDirect, String mention) {
        String chat = isDirect ? bob : group;
        Task task = start(owner, chat, null, bob, mention + "deploy");

        assertThat(responseTo(chat, null, bob, mention + "stop")).contains(STOPPED);

        assertThat(task.run().stoppedBy().orElseThrow().ids()).contains(bob);
    }

    @Test
    void inTheTasksConversationOnlyTheRequesterNeedsNoMention() {
        Task task = start(owner, group, null, bob, "@bot deploy");

        assertThat(responseTo(group, task.card().id(), alice, "stop")).isEqualTo(HANDLED);
        assertThat(task.waits()).isTrue();
        assertThat(responseTo(group, task.card().id(), bob, "stop")).contains(STOPPED);

        assertThat(task.run().isOpen()).isFalse();
    }

    @Test
    void aStopIsAnsweredWhenNothingRuns() {
        assertThat(responseTo(group, null, bob, "@bot stop")).contains("Nothing was running");
    }

    @Test
    void aRejectionWithoutACodeInTheTasksConversationStartsNoTask() {
        Task task = start(owner, group, null, bob, "@bot deploy");

        assertThat(responseTo(group, task.message(), alice, "@bot reject not on a Friday"))
                .contains(HINT);
        assertThat(task.waits()).isTrue();

        assertThat(responseTo(
                        group,
                        task.message(),
                        alice,
                        "@bot reject " + task.card().code() + " not on a Friday"))
                .endsWith("Rejected.");
        assertThat(task.run().snapshot().recent().get(0).comment()).isEqualTo("not on a Friday");
    }

    @Test
    void aVerbAloneDecidesOnlyInAReplyThatNamesTheCard() {
        Task task = start(owner, group, null, bob, "@bot deploy");

        assertThat(responseTo(group, task.card().id(), alice, "@bot approve"))
                .contains(usesThreads ? HINT : "Allowed.");

        assertThat(task.waits()).isEqualTo(usesThreads);
    }

    @Test
    void wordsUnderAQuestionAreToldToUseItsCard() {
        Task task = start(owner, group, null, bob, "@bot ask me");

        for (String words : List.of("@bot West", "@bot yes")) {
            assertThat(responseTo(group, task.card().id(), bob, words)).contains("Answer it on its card");
        }
    }

    @Test
    void aCodeInAChatWithoutItsCardIsToldThatNothingWasDecided() {
        Task task = start(owner, group, null, bob, "@bot deploy");

        assertThat(responseTo(alice, null, alice, "@bot approve " + task.card().code()))
                .contains("Nothing was decided");

        assertThat(task.waits()).isTrue();
    }

    @Test
    void aNewTaskMayStartWithAVerbWhileACardWaits() {
        Task task = start(owner, group, null, bob, "@bot deploy");

        for (String words :
                List.of("@bot allow oauth2", "@bot deny traffic from 10.0.0.0/8", "@bot Allow me to explain")) {
            assertThat(responseTo(group, null, alice, words)).isEqualTo(HANDLED);
        }
        assertThat(task.waits()).isTrue();
    }

    private Bot startBot() {
        Messenger messenger = platform.newMessenger();
        Approvals approvals = Approvals.builder(messenger)
                .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
                .build();
        Optional<RedisRouter> router = redis.map(url -> RedisRouter.start(approvals, url, secret));
        router.ifPresent(it -> await().atMost(ChatPlatform.PATIENCE).until(it::isConnected));
        Bot bot = new Bot(
                approvals,
                router,
                platform.connect(
                        approvals, messenger, message -> handle(approvals, message), router.map(Replicas.class::cast)));
        bots.add(bot);
        return bot;
    }

    private static void stop(Bot bot) {
        bot.approvals().close();
        bot.router().ifPresent(RedisRouter::close);
    }

    /** It opens a run as the manual's handler does. Every request has the same id. */
    private void handle(Approvals approvals, ChatMessage message) {
        String text = message.text();
        if (text.startsWith("deploy") || text.startsWith("ask")) {
            Origin origin = Origin.unknown().requestedBy(message.sender());
            ApprovalRun run = approvals.open(message.id(), message.id(), Approvers.of(alice), origin);
            runsByTask.put(text, run);
            if (text.startsWith("ask")) {
                run.askQuestion(
                        Question.builder(text).option("East").option("West").build());
            } else {
                run.ask(request(text));
            }
        } else {
            handled.add(message);
        }
    }

    private static ApprovalRequest request(String target) {
        return ApprovalRequest.builder("bash")
                .id("perm-1")
                .target(target)
                .grantScope("releases", Duration.ofMinutes(30))
                .build();
    }

    private Task start(Bot bot, String chat, String under, String person, String text) {
        bot.takeMessages().run();
        String message = platform.type(chat, under, person, text);
        String words = text.replace("@bot ", "");
        ChatPlatform.Card card = platform.awaitCard(chat, words);
        ApprovalRun run = runsByTask.get(words);
        // A test types faster than a person, and would otherwise race with the result of the card's send.
        await().atMost(ChatPlatform.PATIENCE)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> Stream.of(alice, bob)
                        .flatMap(id -> bot.approvals().waitingFor(Operator.of(id)).stream())
                        .anyMatch(waiting -> waiting.run().id().equals(run.id())));
        return new Task(message, run, card);
    }

    private String responseTo(String chat, String under, String person, String text) {
        int replies = platform.texts(chat).size();
        handled.clear();
        receiver.takeMessages().run();
        platform.type(chat, under, person, text);
        await().atMost(ChatPlatform.PATIENCE)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> !handled.isEmpty() || platform.texts(chat).size() > replies);
        return handled.isEmpty() ? platform.texts(chat).get(replies) : HANDLED;
    }
}
