package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import io.github.approvalfsm.testkit.FeishuFault;
import io.github.approvalfsm.testkit.Hold;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bot's side of the chat, over HTTP. {@code @_user_1} is a mention of the bot. */
class InboxTest {
    private static final Approvers ALICE = Approvers.of("ou_alice");

    final FakeFeishu feishu = FakeFeishu.builder().outsiders("ou_guest").start();
    final FeishuChat team = feishu.chat("oc_team");
    final FeishuMessenger messenger = Views.messengerOf(feishu).build();
    final Approvals approvals = Approvals.builder(messenger)
            .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
            .build();
    final BlockingQueue<FeishuMessage> passedOn = new LinkedBlockingQueue<>();
    FeishuInbox inbox = FeishuInbox.of(approvals, messenger, passedOn::add, Runnable::run);
    int runs;

    /** That of the request which was asked last. */
    String code;

    @BeforeEach
    void connect() {
        FeishuCallbacks callbacks = FeishuCallbacks.builder(approvals::click)
                .verificationToken(feishu.verificationToken())
                .build();
        feishu.sendCallbacksTo((headers, body) -> {
            FeishuCallbacks.Response response = callbacks.handle(headers, body);
            response.unhandled().ifPresent(inbox);
            return FeishuAnswer.of(response.status(), response.body());
        });
    }

    @AfterEach
    void stop() {
        approvals.close();
        feishu.close();
    }

    @Test
    void aCommandDecidesAndIsAnsweredUnderItself() {
        CompletableFuture<Outcome> outcome = ask(open("oc_team"), "perm-3");

        team.say("ou_alice", "@_user_1，拒绝 " + code + "先备份");

        assertThat(reply(outcome).comment()).isEqualTo("先备份");
        assertThat(team.awaitText(text -> true)).isEqualTo("已拒绝。\nRejected.");
        assertThat(team.textMessages().get(0).parentId()).isPresent();
        assertThat(passedOn).isEmpty();
    }

    @RepeatedTest(20)
    void aCommandCountsAsSoonAsItsCardIsSeen() {
        var outcome =
                open("oc_team").ask(ApprovalRequest.builder("bash").id("perm-3").build());

        code = team.awaitCard(FeishuCard::hasButtons).requestCode();
        team.say("ou_alice", "approve " + code);

        assertThat(team.awaitText(any -> true)).endsWith("Allowed.");
        assertThat(reply(outcome).isApproved()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"oc_team, false", "oc_team, true", "ou_alice, false"})
    void soDoesAReplyToTheCard(String address, boolean inThread) {
        FeishuChat chat = feishu.chat(address);
        var outcome = open(address).ask(ApprovalRequest.builder("bash").build());
        String card = chat.awaitCard(FeishuCard::hasButtons).messageId();

        var unused = inThread
                ? chat.replyInThread(
                        card, "ou_alice", "@_user_1 拒绝 " + chat.card().requestCode() + "，先备份")
                : chat.reply(card, "ou_alice", "@_user_1 拒绝，先备份");

        assertThat(reply(outcome).comment()).isEqualTo("先备份");
    }

    @Test
    void inATopicTheCardNeedsItsCodeAndAnotherTopicGetsNoHint() throws InterruptedException {
        team.sayInNewThread("ou_dave", "@_user_1 deploy");
        FeishuMessage task = next();
        assertThat(task.thread()).contains(team.lastSaidId());
        assertThat(messenger.chatOf(task.id())).contains("oc_team");
        CompletableFuture<Outcome> outcome = ask(open(task.id()), "perm-3");

        team.reply(team.addTopic(), "ou_alice", "@_user_1 yes");
        assertThat(next().text()).isEqualTo("yes");
        team.card().reply("ou_alice", "@_user_1 同意");
        assertThat(team.awaitText(any -> true))
                .contains("Nothing is decided yet")
                .doesNotContain(code);
        team.reply(task.id(), "ou_alice", "@_user_1 同意 " + code);
        assertThat(reply(outcome).isApproved()).isTrue();
    }

    @Test
    void aGuestFromAnotherTenantStartsNothingAndDecidesOnlyByName() {
        ApprovalRun run = approvals.open("run", "oc_team", Approvers.anyone());
        CompletableFuture<Outcome> outcome = ask(run, "perm-3");
        FeishuCard card = team.card();

        team.say("ou_guest", "deploy");
        assertThat(passedOn).isEmpty();
        assertThat(card.click("ou_guest", "Allow").toast("en_us")).contains("not an approver");
        team.say("ou_guest", "approve " + code);
        assertThat(team.awaitText(any -> true)).contains("not an approver");

        run.setApprovers(Approvers.of("ou_guest"));
        card.click("ou_guest", "Allow");
        assertThat(reply(outcome).isApproved()).isTrue();
    }

    @Test
    void aMessageThatIsDeliveredHoursLateStartsNothing() {
        String event = IncomingMessageTest.event("om_1", "text", "{'text':'deploy'}", "");
        long sevenHoursAgo = Instant.now().minus(Duration.ofHours(7)).toEpochMilli();

        inbox.accept(event.replaceFirst("\\d{13}", Long.toString(sevenHoursAgo)));
        inbox.accept(event.replace("om_1", "om_2"));

        assertThat(passedOn).extracting(FeishuMessage::id).containsExactly("om_2");
    }

    @Test
    void thousandsOfMessagesThatWaitForTheBotsIdAllArrive() {
        int waiting = 4_000;
        String event = """
                {"header":{"event_type":"im.message.receive_v1"},"event":{"sender":{"sender_id":{"open_id":"ou_alice"}},
                "message":{"message_id":"om_%d","chat_id":"oc_team","message_type":"text",
                "content":"{\\"text\\":\\"@_user_1 task %<d\\"}","mentions":[{"key":"@_user_1","id":{"open_id":"ou_bot"}}]}}}
                """;

        try (Hold lookup = feishu.holdNext(FeishuCall.BOT_INFO)) {
            IntStream.range(0, waiting).forEach(i -> inbox.accept(event.formatted(i)));
            lookup.awaitEntered();
        }

        await().atMost(Duration.ofSeconds(30)).until(passedOn::size, size -> size == waiting);
    }

    @Test
    void onlyMessagesThatNeedTheBotsIdWaitForIt() {
        CompletableFuture<Outcome> outcome = ask(open("oc_team"), "perm-3");

        try (Hold lookup = feishu.holdNext(FeishuCall.BOT_INFO)) {
            feishu.chat("oc_other").say("ou_alice", "@_user_1 deploy");
            lookup.awaitEntered();
            team.say("ou_alice", "reject " + code + " wrong db");

            assertThat(reply(outcome).comment()).isEqualTo("wrong db");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            拒绝 perm-3 可以吗？                  | 拒绝 perm-3 可以吗？            | false
            allow perm-3 if the tests pass        | allow perm-3 if the tests pass  | false
            @_user_1 deny traffic from 10.0.0.0/8 | deny traffic from 10.0.0.0/8    | true
            @_user_1 deny 10.0.0.0/8              | deny 10.0.0.0/8                 | true
            @_user_1, reject pending CSRs         | reject pending CSRs             | true
            @_user_1 yes, and then list the pods  | yes, and then list the pods     | true
            list the pods @_user_1                | list the pods                   | true
            yes                                   | yes                             | false
            """)
    void anyOtherMessageReachesTheBot(String typed, String text, boolean addressed) throws InterruptedException {
        CompletableFuture<Outcome> outcome = ask(open("oc_team"), "perm-3");

        team.say("ou_alice", typed);

        FeishuMessage message = next();
        assertThat(message.text()).isEqualTo(text);
        assertThat(message.addressesBot()).isEqualTo(addressed);
        assertThat(message.sender().ids()).contains("ou_alice");
        assertThat(outcome).isNotDone();
        assertThat(feishu.calls(FeishuCall.REPLY)).isZero();
    }

    @Test
    void aConversationIsAChainOfRepliesAThreadOrADirectChat() throws InterruptedException {
        team.say("ou_alice", "first");
        String first = team.lastSaidId();
        team.reply(first, "ou_alice", "second");
        team.reply(team.lastSaidId(), "ou_alice", "third");
        String topic = team.addTopic();
        team.reply(topic, "ou_alice", "in a topic");
        FeishuChat direct = feishu.chat("ou_alice");
        direct.say("ou_alice", "direct");
        direct.replyInThread(direct.lastSaidId(), "ou_alice", "direct, in a thread");

        assertThat(passedOn)
                .extracting(FeishuMessage::conversation)
                .containsExactly(first, first, first, topic, direct.id(), direct.id());
    }

    @Test
    void aYesInADirectChatIsTheBotsOwnWhileNothingWaits() throws InterruptedException {
        feishu.chat("ou_alice").say("ou_alice", "yes");

        assertThat(next().addressesBot()).isTrue();
        assertThat(feishu.calls(FeishuCall.BOT_INFO)).isZero();
    }

    @Test
    void anotherBotDecidesNothingAndAddressesNobody() throws InterruptedException {
        ApprovalRun run = approvals.open("run", "oc_team", Approvers.anyone());
        ask(run, "perm-3");

        team.sayAsBot("ou_other", "@_user_1 approve " + code);

        FeishuMessage message = next();
        assertThat(message.isFromPerson() || message.addressesBot()).isFalse();
        assertThat(run.stateOf("perm-3")).contains(RequestState.DISPLAYING_PENDING);
    }

    @ParameterizedTest
    @ValueSource(strings = {"oc_team", "ou_alice", "on_alice", "om_"})
    void onlyTheChatOfTheCardDecides(String address) throws InterruptedException {
        FeishuChat home = address.contains("alice") ? feishu.chat("ou_alice") : team;
        ApprovalRun run = open(address.equals("om_") ? team.addMessage() : address);
        CompletableFuture<Outcome> outcome = ask(run, "perm-3");

        feishu.chat("oc_other").say("ou_alice", "approve " + code);
        assertThat(next().text()).isEqualTo("approve " + code);
        assertThat(run.stateOf("perm-3")).contains(RequestState.DISPLAYING_PENDING);

        home.say("ou_alice", "approve " + code);
        assertThat(reply(outcome).isApproved()).isTrue();
    }

    @Test
    void aCommandCountsInTheChatOfACopy() {
        var outcome = open("oc_team")
                .ask(ApprovalRequest.builder("bash")
                        .id("perm-3")
                        .alsoIn("ou_alice")
                        .build());
        FeishuChat direct = feishu.chat("ou_alice");
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> !approvals.runsIn(direct.id()).isEmpty());

        direct.say("ou_alice", "同意 " + direct.card().requestCode());

        assertThat(reply(outcome).isApproved()).isTrue();
    }

    @Test
    void aRunThatWasOpenedOnAPersonIsStoppedInTheirDirectChat() {
        Operator alice = Operator.of("ou_alice");
        ApprovalRun run =
                approvals.open("direct", "ou_alice", ALICE, Origin.unknown().requestedBy(alice));
        var outcome = run.ask(ApprovalRequest.builder("bash").build());
        FeishuChat direct = feishu.chat("ou_alice");
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> !approvals.runsIn(direct.id()).isEmpty());

        direct.say("ou_alice", "stop");

        assertThat(reply(outcome).cause()).isEqualTo(Cause.STOPPED);
    }

    @Test
    void amongReplicasCommandsWaitForTheOthersAndKeepTheirOrder() {
        CompletableFuture<Boolean> slow = new CompletableFuture<>();
        amongReplicas(slow, CompletableFuture.completedFuture(true));
        CompletableFuture<Outcome> outcome = ask(open("oc_team"), "perm-3");

        team.say("ou_alice", "reject " + code + " wrong db");
        team.say("ou_alice", "approve " + code);
        assertThat(outcome).isNotDone();
        slow.complete(true);

        assertThat(reply(outcome).kind()).isEqualTo(Outcome.Kind.REJECTED);
    }

    @Test
    void ifRoutingFailsACommandForAnotherReplicaIsToldSoAndATaskStays() throws InterruptedException {
        CompletableFuture<Boolean> broken = CompletableFuture.failedFuture(new IllegalStateException("broken"));
        amongReplicas(broken, broken);
        CompletableFuture<Outcome> outcome = ask(open("oc_team"), "perm-3");

        team.say("ou_alice", "approve k3x-9p2");
        team.say("ou_alice", "deploy");

        assertThat(team.awaitText(any -> true)).contains("cannot reach all its servers");
        assertThat(next().text()).isEqualTo("deploy");
        assertThat(outcome).isNotDone();
    }

    @ParameterizedTest
    @ValueSource(strings = {"@_user_1 approve", "approve"})
    void commandsThatWaitForTheBotsIdKeepTheirOrder(String approval) {
        CompletableFuture<Outcome> outcome = ask(open("oc_team"), "perm-3");

        try (Hold lookup = feishu.holdNext(FeishuCall.BOT_INFO)) {
            team.say("ou_alice", "@_user_1 reject " + code + " wrong db");
            lookup.awaitEntered();
            team.card().reply("ou_alice", approval);
        }

        assertThat(reply(outcome).kind()).isEqualTo(Outcome.Kind.REJECTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dave", "dave@example.com"})
    void aRequesterWhomAClickMightNotNameCountsAsUnknown(String id) {
        Origin origin = Origin.of("Release").requestedBy(Operator.of(id));
        ApprovalRun run = approvals.open("run", "oc_team", Approvers.anyone().exceptRequester(), origin);

        assertThat(reply(run.ask(ApprovalRequest.builder("bash").build())).cause())
                .isEqualTo(Cause.NO_APPROVER);
    }

    @Test
    void theRequesterIsToldWhyTheyCannotAllow() {
        Origin origin = Origin.of("Release").requestedBy(Operator.of("ou_dave"));
        ask(approvals.open("run", "oc_team", Approvers.anyone().exceptRequester(), origin), "perm-3");

        team.say("ou_dave", "approve " + code);

        assertThat(team.awaitText(any -> true)).contains("someone else must allow");
    }

    @Test
    void aRepeatedEventIsDropped() {
        team.say("ou_alice", "deploy");
        team.deliverAgain();
        team.say("ou_alice", "deploy");

        assertThat(passedOn).hasSize(2);
    }

    @Test
    void theBotsIdIsLookedUpOnceAndNoCallbackWaitsForIt() {
        try (Hold lookup = feishu.holdNext(FeishuCall.BOT_INFO)) {
            IntStream.range(0, 20).forEach(i -> team.say("ou_alice", "@_user_1 task " + i));
            lookup.awaitEntered();
            assertThat(passedOn).isEmpty();
        }

        await().until(() -> passedOn.size() == 20);
        assertThat(passedOn).allMatch(FeishuMessage::addressesBot);
        assertThat(reply(messenger.botOpenId())).isEqualTo("ou_bot");
        assertThat(feishu.calls(FeishuCall.BOT_INFO)).isEqualTo(1);
    }

    @Test
    void aMessageOutlastsAPassingFaultOfTheLookUpAndALastingOneIsTriedAgain() throws InterruptedException {
        feishu.failNext(FeishuCall.BOT_INFO, FeishuFault.error(230006, "no bot"));
        team.say("ou_alice", "@_user_1 first");
        assertThat(next().addressesBot()).isFalse();

        feishu.failNext(FeishuCall.BOT_INFO, FeishuFault.raw(502, "bad gateway"));
        team.say("ou_alice", "@_user_1 second");
        assertThat(next().addressesBot()).isTrue();
    }

    @Test
    void aHandlerMayWaitForATypedDecisionAndPostItsAnswer() {
        inbox = FeishuInbox.of(approvals, messenger, message -> {
            try (ApprovalRun run = approvals.open(message.id(), message.id(), ALICE)) {
                Outcome outcome = reply(
                        run.ask(ApprovalRequest.builder("bash").id("perm-3").build()));
                reply(inbox.reply(message, "<at user_id=\"all\"></at> " + outcome.kind()));
            }
        });

        team.say("ou_dave", "@_user_1 clean up");
        await().until(() -> !approvals.waitingFor(Operator.of("ou_alice")).isEmpty());
        assertThat(approvals.runsIn("oc_team")).extracting(ApprovalRun::chat).containsExactly("oc_team");
        team.say("ou_alice", "@_user_1 approve " + team.card().requestCode());

        team.awaitText("<at user_id=\"all\"></at> APPROVED"::equals);
        assertThat(team.notified()).containsExactly("ou_alice");
    }

    @Test
    void aPostRejectsWithItsLinkButNotWhenItIsStruckThrough() throws InterruptedException {
        CompletableFuture<Outcome> outcome = ask(open("oc_team"), "perm-3");
        String struck = "{'tag':'text','text':'approve " + code + "','style':['lineThrough']}";
        String linked = IncomingMessageTest.text(" reject " + code + " see ")
                + ",{'tag':'a','text':'this','href':'https://a.example/?q=1'}";

        inbox.accept(IncomingMessageTest.event("om_1", "post", IncomingMessageTest.post(struck), ""));
        assertThat(next().text()).isEqualTo("~~approve " + code + "~~");
        inbox.accept(IncomingMessageTest.event("om_2", "post", IncomingMessageTest.post(linked), ""));
        assertThat(reply(outcome).comment()).isEqualTo("see [this](https://a.example/?q=1)");
    }

    @Test
    void whatTheHostsCodeThrowsIsLoggedWithoutItsSecrets() {
        RuntimeException failure =
                new IllegalStateException("key expired\npassword=hunter2x9", new ArithmeticException("401"));
        String log = Views.logOf(() -> {
            inbox = FeishuInbox.of(
                    approvals,
                    messenger,
                    message -> {
                        throw failure;
                    },
                    Runnable::run);
            team.say("ou_alice", "to a handler that throws");
            inbox = FeishuInbox.of(approvals, messenger, passedOn::add, task -> {
                throw failure;
            });
            team.say("ou_alice", "to an executor that throws");
            amongReplicas(CompletableFuture.failedFuture(failure), new CompletableFuture<>());
            team.say("ou_alice", "to replicas that fail");
        });

        assertThat(log)
                .contains("handler of a message threw", "message was dropped", "could not be told")
                .containsOnlyOnce("key expired")
                .containsOnlyOnce("ArithmeticException: 401")
                .contains("IllegalStateException", "ArithmeticException", "InboxTest.java")
                .doesNotContain("hunter2", "expired\n");
    }

    @Test
    void aHandlerThatTheEnginesClosingEndsIsNoFailure() {
        Consumer<FeishuMessage> handler = message -> {
            approvals.beginShutdown();
            throw new CancellationException("the run was closed");
        };
        inbox = FeishuInbox.of(approvals, messenger, handler, Runnable::run);

        assertThat(Views.logOf(() -> team.say("ou_alice", "build"))).doesNotContain("handler of a message threw");
        assertThat(approvals.isOpen()).isFalse();
    }

    @Test
    void whatIsNoMessageIsIgnored() {
        List.of("", "[]", "{", "{\"header\":{\"event_type\":\"im.message.receive_v1\"}}")
                .forEach(inbox);

        assertThat(passedOn).isEmpty();
    }

    private void amongReplicas(CompletableFuture<Boolean> first, CompletableFuture<Boolean> second) {
        Iterator<CompletableFuture<Boolean>> answers = List.of(first, second).iterator();
        inbox = inbox.amongReplicas(new Replicas() {
            @Override
            public CompletionStage<Responses> ask(ChatMessage message, Reach reach) {
                throw new IllegalStateException("broken");
            }

            @Override
            public CompletionStage<Boolean> isFirst(String key) {
                return key.startsWith("om_") ? answers.next() : CompletableFuture.completedFuture(true);
            }

            @Override
            public void join(Member inbox) {}
        });
    }

    private FeishuMessage next() throws InterruptedException {
        FeishuMessage message = passedOn.poll(10, TimeUnit.SECONDS);
        assertThat(message).as("a message for the bot's own code").isNotNull();
        return message;
    }

    private ApprovalRun open(String chat) {
        return approvals.open("run-" + runs++, chat, ALICE);
    }

    /** Returns once the engine knows that the card shows the request. */
    private CompletableFuture<Outcome> ask(ApprovalRun run, String id) {
        CompletableFuture<Outcome> outcome =
                run.ask(ApprovalRequest.builder("bash").id(id).build());
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> run.snapshot().cardId().isPresent());
        code = Stream.of(team, feishu.chat("ou_alice"))
                .flatMap(chat -> chat.cards().stream())
                .filter(card -> run.snapshot().cardId().equals(Optional.of(card.messageId())))
                .findFirst()
                .orElseThrow()
                .requestCode();
        return outcome;
    }
}
