package io.github.approvalfsm.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.SaidMessage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which request a code means, when ids recur and messages are late, repeated or from strangers. */
class CodesTest extends InboxStory {
    private static final Operator ALICE = Operator.of("alice");
    private static final Operator GUEST = Operator.of("guest").asOutsider();
    private static final Duration OLDEST_TASK = Duration.ofMinutes(30);
    private static final String DEAD = "Nothing was decided: no request with the code";

    @Test
    void theAnswerToAWrongCodeNamesItAndNotTheCodeThatWaits() {
        Asked waiting = ask("perm-1");

        assertThat(say("reject A1B2CD no new files"))
                .contains("没有编号为 a1b-2cd 的", "no request with the code a1b-2cd waits")
                .doesNotContain(waiting.card().code());
        assertThat(waiting.outcome()).isNotDone();
    }

    @ParameterizedTest
    @ValueSource(strings = {"reject（周五不行）", "reject周五不行", "reject—not on Friday", "reject… not on Friday"})
    void anySignMayFollowAVerb(String words) {
        Asked asked = ask("perm-1");

        asked.card().reply("alice", words);

        assertThat(kit.await(asked.outcome()).kind()).isEqualTo(Outcome.Kind.REJECTED);
    }

    @Test
    void twoWordsOfAReasonAreNoCode() {
        Asked asked = ask("perm-1");

        asked.card().reply("alice", "reject p99 500 ms is too slow");
        kit.settle();

        assertThat(asked.outcome().getNow(null).comment()).isEqualTo("p99 500 ms is too slow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"please approve CODE", "Please, reject CODE now", "请同意 CODE"})
    void aCodeAfterPleaseDecidesNothingAndStartsNoTask(String words) {
        Asked asked = ask("perm-1");

        assertThat(say(asked.fill(words))).contains(HINT).doesNotEndWith("task");
        assertThat(asked.outcome()).isNotDone();
        assertThat(say("please allow oauth2")).isEqualTo("task");
    }

    @Test
    void amongManyRunsWithOneIdEachCodeDecidesItsOwnRequest() {
        List<Asked> asked = IntStream.range(0, 200).mapToObj(i -> ask("perm-1")).toList();

        asked.forEach(each -> say(each.fill("reject CODE for CODE")));

        assertThat(asked).allSatisfy(each -> {
            assertThat(each.card().code())
                    .matches("[a-z0-9][0-9][a-z0-9]-[0-9][a-z0-9]{2}")
                    .doesNotMatch("[0-9]{3}-.*");
            assertThat(kit.await(each.outcome()).comment()).isEqualTo(each.fill("for CODE"));
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 11, 60 * 24})
    void theCodeOfAnEndedRequestNeverMeansTheNextWithItsId(int minutesLater) {
        Asked first = ask("perm-1");
        first.run().close();
        kit.advance(Duration.ofMinutes(minutesLater));
        Asked second = ask("perm-1");

        assertThat(say(first.fill("approve CODE"))).contains(DEAD);
        assertThat(second.outcome()).isNotDone();
    }

    @Test
    void aDeadCodeThatDoesNotAddressTheBotGetsNoReply() {
        assertThat(responseTo(kit.deliver(
                        sentAgo(Duration.ZERO, ALICE).text("approve k3x-9p2").build())))
                .isEqualTo("task");
    }

    @ParameterizedTest
    @ValueSource(ints = {-3_600, 3_600})
    void aCodeCountsWhateverThePlatformsClockSays(int secondsAgo) {
        Asked asked = ask("perm-1");

        ChatMessage message = sentAgo(Duration.ofSeconds(secondsAgo), ALICE)
                .text(asked.fill("allow CODE"))
                .build();

        assertThat(responseTo(kit.deliver(message))).isEqualTo(ALLOWED);
    }

    @Test
    void aCodeMeansSomethingOnlyInTheChatsOfItsCards() {
        open("team").ask(ApprovalRequest.builder("bash").alsoIn("on-call").build());
        String approval = "approve " + kit.chat("on-call").awaitPending().code();

        assertThat(responseTo(kit.chat("other").say("alice", approval))).contains(DEAD);
        assertThat(responseTo(kit.chat("on-call").say("alice", approval))).isEqualTo(ALLOWED);
    }

    @Test
    void aVerbInTheThreadOfACopyIsANearMissButAStopThereSparesTheRun() {
        String thread = team().sayInNewThread("carol", "incident").id();
        ApprovalRun run = open("elsewhere");
        run.ask(ApprovalRequest.builder("bash").alsoIn(thread).build());
        kit.settle();

        assertThat(List.of("reject not on a Friday", "stop"))
                .map(words -> responseTo(kit.deliver(sentAgo(Duration.ZERO, ALICE)
                        .inThread(thread)
                        .addressingBot()
                        .text(words)
                        .build())))
                .satisfiesExactly(
                        reply -> assertThat(reply).contains(HINT),
                        reply -> assertThat(reply).contains("Nothing was running"));
        assertThat(run.stoppedBy()).isEmpty();
    }

    @Test
    void aCommandDoesNotWaitLongForASendThatHangs() {
        try (Barrier send = kit.messenger().blockSend()) {
            open("team").ask(request("perm-1"));
            send.awaitEntered();

            SaidMessage command = team().say("alice", "approve k3x-9p2");
            assertThat(command.replies()).isEmpty();
            kit.advance(Duration.ofSeconds(2));

            assertThat(responseTo(command)).contains(DEAD);
        }
    }

    @Test
    void aHandlerThatBlocksTheCallerHoldsUpNoDecision() {
        Asked asked = ask("perm-1");
        AtomicReference<Inbox<ChatMessage>> inbox = new AtomicReference<>();
        AtomicBoolean wasDecidedMeanwhile = new AtomicBoolean();
        inbox.set(kit.approvals()
                .inbox(
                        Wording.standard(),
                        task -> {
                            inbox.get()
                                    .accept(sentAgo(Duration.ZERO, ALICE)
                                            .text(asked.fill("approve CODE"))
                                            .build());
                            wasDecidedMeanwhile.set(
                                    asked.run().snapshot().active().isEmpty());
                        },
                        Runnable::run));

        inbox.get().accept(sentAgo(Duration.ZERO, ALICE).text("deploy").build());

        assertThat(wasDecidedMeanwhile).isTrue();
    }

    @Test
    void aCopyThatArrivesLaterUnderANewIdStartsNoSecondTask() {
        Duration redelivery = Duration.ofSeconds(15);
        assertThat(say("deploy")).isEqualTo("task");
        assertThat(say("deploy")).as("a burst from a script").isEqualTo("task");
        kit.advance(redelivery);

        assertThat(List.of(
                        sentAgo(redelivery, ALICE).text("deploy"),
                        sentAgo(redelivery, ALICE).text("test"),
                        sentAgo(redelivery, ALICE).text("deploy").inThread("topic"),
                        sentAgo(redelivery, Operator.of("bob")).text("deploy"),
                        sentAgo(redelivery.minusMillis(1), ALICE).text("deploy")))
                .map(message -> kit.deliver(message.build()))
                .map(this::responseTo)
                .containsExactly("", "task", "task", "task", "task");
    }

    @Test
    void aCommandForACardThatIsSeenBeforeItsSendReturnsWaitsAndKeepsItsPlace() {
        CompletableFuture<Void> sendReturns = new CompletableFuture<>();
        try (Approvals engine = kit.wire(Approvals.builder(new SlowToReturn(kit.messenger(), sendReturns)))
                .build()) {
            List<ChatMessage> tasks = new ArrayList<>();
            kit.routeMessagesTo(engine.inbox(Wording.standard(), tasks::add, Runnable::run));
            Asked asked = askWithoutWaiting(engine.open("run", "team", Approvers.of("alice")));

            team().say("alice", asked.fill("reject CODE wrong db"));
            kit.advance(Duration.ofSeconds(1));
            team().say("alice", asked.fill("approve CODE"));
            kit.chat("elsewhere").say("alice", "deny everything");
            assertThat(tasks).hasSize(1);
            sendReturns.complete(null);

            assertThat(kit.await(asked.outcome()).comment()).isEqualTo("wrong db");
        }
    }

    @Test
    void wordsUnderAQuestionThatIsSeenBeforeItsSendReturnsStartNoTask() {
        CompletableFuture<Void> sendReturns = new CompletableFuture<>();
        try (Approvals engine = kit.wire(Approvals.builder(new SlowToReturn(kit.messenger(), sendReturns)))
                .build()) {
            List<ChatMessage> tasks = new ArrayList<>();
            kit.routeMessagesTo(engine.inbox(Wording.standard(), tasks::add, Runnable::run));
            engine.open("run", "alice", Approvers.of("alice"))
                    .askQuestion(Question.builder("Where?").build());
            kit.advance(Duration.ofMillis(100));

            SaidMessage words = kit.chat("alice").say("alice", "West");
            sendReturns.complete(null);

            assertThat(responseTo(words)).contains("Answer it on its card");
            assertThat(tasks).isEmpty();
        }
    }

    @Test
    void theCodeOfACardWhoseSendHasNotReturnedIsNotCalledDead() {
        try (Approvals engine = kit.wire(
                        Approvals.builder(new SlowToReturn(kit.messenger(), new CompletableFuture<>())))
                .build()) {
            kit.routeMessagesTo(engine.inbox(Wording.standard(), task -> {}, Runnable::run));
            Asked asked = askWithoutWaiting(engine.open("run", "team", Approvers.of("alice")));

            SaidMessage command = team().say("alice", asked.fill("reject CODE"));
            kit.advance(Duration.ofSeconds(2));

            assertThat(responseTo(command)).contains("Press a button on the card");
        }
    }

    @Test
    void aSendThatNeverReturnsHoldsUpNoMessageOnceItHasTimedOut() {
        try (Approvals engine = kit.wire(
                        Approvals.builder(new SlowToReturn(kit.messenger(), new CompletableFuture<>())))
                .build()) {
            List<ChatMessage> tasks = new ArrayList<>();
            kit.routeMessagesTo(engine.inbox(Wording.standard(), tasks::add, Runnable::run));
            try (ApprovalRun run = engine.open("run", "team", Approvers.of("alice"))) {
                askWithoutWaiting(run);
            }
            kit.advance(Duration.ofHours(1));
            Instant before = kit.scheduler().now();

            team().say("alice", "yes");

            assertThat(tasks).hasSize(1);
            assertThat(kit.scheduler().now()).isEqualTo(before);
        }
    }

    @Test
    void aSecondDeliveryOfARefusedCommandDecidesNothing() {
        Asked asked = ask("perm-1");
        ChatMessage fromBob = sentAgo(Duration.ZERO, Operator.of("bob"))
                .text(asked.fill("allow CODE"))
                .build();
        kit.deliver(fromBob);
        asked.run().setApprovers(Approvers.of("bob"));

        assertThat(responseTo(kit.deliver(fromBob))).containsOnlyOnce("not an approver");
        assertThat(asked.outcome()).isNotDone();
    }

    @Test
    void aMessageOverThirtyMinutesOldStartsNothing() {
        assertThat(kit.deliver(sentAgo(OLDEST_TASK, ALICE).text("deploy").build())
                        .reachedBot())
                .isTrue();
        assertThat(kit.deliver(sentAgo(OLDEST_TASK.plusSeconds(1), ALICE)
                                .text("deploy")
                                .build())
                        .reachedBot())
                .isFalse();
    }

    @Test
    void anOutsiderStartsNothingAndDecidesOnlyByName() {
        ApprovalRun run = kit.approvals().open("run", "team", Approvers.anyone());
        Asked asked = ask(run, "perm-1");

        assertThat(responseTo(kit.deliver(sentAgo(Duration.ZERO, GUEST)
                        .addressingBot()
                        .text("deploy")
                        .build())))
                .isEmpty();
        assertThat(asked.card().approve(GUEST).reason()).contains(ClickResult.Reason.NOT_APPROVER);
        assertThat(responseTo(kit.deliver(sentAgo(Duration.ZERO, GUEST)
                        .text(asked.fill("allow CODE"))
                        .build())))
                .contains("not an approver");

        run.setApprovers(Approvers.of("guest"));
        kit.settle();
        assertThat(responseTo(kit.deliver(sentAgo(Duration.ZERO, GUEST)
                        .text(asked.fill("allow CODE"))
                        .build())))
                .isEqualTo(ALLOWED);
    }

    @Test
    void theBotsOwnCodeMayBlockUntilADecisionIsTyped() {
        kit.onMessage(message -> {
            try (ApprovalRun run = open(message.id())) {
                Outcome outcome = run.ask(request("perm-1")).join();
                kit.approvals().reply(message.chatId(), message.id(), outcome.comment());
            }
        });

        SaidMessage task = team().say("dave", "clean up");
        team().awaitPending().reply("alice", "拒绝，先备份");

        kit.settle();
        assertThat(task.replies()).containsExactly("先备份");
    }

    private Asked askWithoutWaiting(ApprovalRun run) {
        return new Asked(run, run.ask(request("perm-1")), team().awaitPending());
    }

    private record SlowToReturn(Messenger platform, CompletableFuture<Void> sendReturns) implements Messenger {
        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            return platform.send(chat, idempotencyKey, view).thenCombine(sendReturns, (cardId, returned) -> cardId);
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            return platform.update(cardId, view);
        }

        @Override
        public Set<Extra> extras() {
            return Set.of(Extra.REPLIES);
        }

        @Override
        public boolean showsQuestions() {
            return true;
        }

        @Override
        public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
            return platform.reply(messageId, idempotencyKey, text);
        }

        @Override
        public Optional<MessagePlace> placeOf(String cardIdOrAddress) {
            return platform.placeOf(cardIdOrAddress);
        }
    }
}
