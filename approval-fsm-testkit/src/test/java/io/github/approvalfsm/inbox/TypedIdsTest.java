package io.github.approvalfsm.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.SaidMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which request an id means, when ids recur and messages are late, repeated or from strangers. */
class TypedIdsTest extends InboxStory {
    private static final Operator ALICE = Operator.of("alice");
    private static final Operator GUEST = Operator.of("guest").asOutsider();
    private static final Duration ID_STAYS_IN_USE = Duration.ofMinutes(10);
    private static final Duration OLDEST_TASK = Duration.ofMinutes(30);
    private static final Duration MOMENT = Duration.ofMillis(200);

    @ParameterizedTest
    @CsvSource({"perm-1, perm-1", "perm-1, ＰＥＲＭ－１", "PERM-1, perm-1"})
    void aCommandForARunThatHasJustClosedCannotDecideTheNextRunsTwin(String closedId, String typedId) {
        Asked first = ask(closedId);
        first.card().approve("alice");
        first.run().close();
        kit.advance(MOMENT);
        Asked second = ask("perm-1");
        kit.advance(MOMENT);

        assertThat(say("approve " + typedId)).contains("several runs");
        assertThat(second.outcome()).isNotDone();
    }

    @Test
    void aCardSentToAPersonCountsInTheirChatBeforeItsSendHasSaidWhichThatIs() {
        CompletableFuture<Outcome> twin = open("chat-with-alice").ask(request("perm-1"));
        kit.chat("chat-with-alice").awaitPending();
        kit.messenger().loseNextReply();
        open("alice").ask(request("perm-1"));
        kit.chat("alice").awaitPending();

        assertThat(responseTo(kit.chat("chat-with-alice").say("alice", "approve perm-1")))
                .contains("several runs");
        assertThat(twin).isNotDone();
    }

    @Test
    void anIdThatWaitsInTwoRunsDecidesNeither() {
        Asked first = ask("perm-1");
        Asked second = ask("perm-1");

        assertThat(say("approve perm-1")).contains("several runs");
        assertThat(first.outcome()).isNotDone();
        assertThat(second.outcome()).isNotDone();
    }

    @Test
    void anIdIsFreeAgainForMessagesThatAreSentTenMinutesAfterItsLastUse() {
        ask("perm-1").run().close();
        kit.advance(ID_STAYS_IN_USE.minusMinutes(1));
        ask("perm-1");
        kit.advance(Duration.ofMinutes(2));

        ChatMessage late =
                sentAgo(Duration.ofSeconds(90), ALICE).text("approve perm-1").build();
        assertThat(responseTo(kit.deliver(late))).contains("several runs");
        assertThat(say("approve perm-1")).isEqualTo(ALLOWED);
    }

    @Test
    void aTwinCountsThoughItsSendHasNotSucceeded() {
        Asked first = ask("perm-1");
        SaidMessage topic = team().sayInNewThread("dave", "deploy");
        kit.messenger().loseNextReply();
        open(topic.id()).ask(request("perm-1"));

        assertThat(say("approve perm-1")).contains("several runs");
        assertThat(first.outcome()).isNotDone();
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
    void aMessageFromBeforeTheCardDecidesNothing() {
        Asked asked = ask("perm-1");

        assertThat(responseTo(kit.deliver(sentAgo(Duration.ofMillis(1), ALICE)
                        .text("allow perm-1")
                        .build())))
                .contains("older than the request");
        assertThat(asked.outcome()).isNotDone();
    }

    @Test
    void aCommandForACardThatIsSeenBeforeItsSendReturnsWaitsAndKeepsItsPlace() {
        CompletableFuture<Void> sendReturns = new CompletableFuture<>();
        try (Approvals engine = kit.wire(Approvals.builder(new SlowToReturn(kit.messenger(), sendReturns)))
                .build()) {
            List<ChatMessage> tasks = new ArrayList<>();
            kit.routeMessagesTo(engine.inbox(Wording.standard(), tasks::add, Runnable::run));
            Asked asked = ask(engine.open("run", "team", Approvers.of("alice")), "perm-1");

            team().say("alice", "reject perm-1 wrong db");
            kit.advance(Duration.ofSeconds(1));
            team().say("alice", "approve perm-1");
            kit.chat("elsewhere").say("alice", "deny everything");
            assertThat(tasks).hasSize(1);
            sendReturns.complete(null);

            assertThat(kit.await(asked.outcome()).comment()).isEqualTo("wrong db");
        }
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
        public Optional<MessagePlace> placeOf(String cardIdOrAddress) {
            return platform.placeOf(cardIdOrAddress);
        }
    }

    @Test
    void aCommandDoesNotWaitLongForASendThatHangs() {
        try (Barrier send = kit.messenger().blockSend()) {
            CompletableFuture<Outcome> outcome = open("team").ask(request("perm-1"));
            send.awaitEntered();

            assertThat(say("approve perm-1")).contains("does not show this request yet");
            assertThat(outcome).isNotDone();
        }
    }

    @Test
    void aCommandCannotApproveWhatNoCardHasShown() {
        kit.messenger().failNext(MessengerException.Kind.TRANSIENT);
        CompletableFuture<Outcome> outcome = open("team").ask(request("perm-1"));

        assertThat(say("approve perm-1")).contains("does not show this request yet");
        assertThat(outcome).isNotDone();
    }

    @Test
    void anIdMeansSomethingOnlyInTheChatsOfItsCards() {
        open("team")
                .ask(ApprovalRequest.builder("bash")
                        .id("perm-1")
                        .alsoIn("on-call")
                        .build());
        kit.chat("on-call").awaitPending();

        assertThat(responseTo(kit.chat("other").say("alice", "approve perm-1"))).isEqualTo("task");
        assertThat(responseTo(kit.chat("on-call").say("alice", "approve perm-1")))
                .isEqualTo(ALLOWED);
    }

    @Test
    void aCommandAfterItsRunClosedIsToldHowTheRequestEnded() {
        Asked asked = ask("perm-1");
        asked.card().approve("alice");
        asked.run().close();

        assertThat(say("reject PERM-1 too risky")).contains("already ended (Allowed)");
    }

    @Test
    void aSecondDeliveryOfARefusedCommandDecidesNothing() {
        Asked asked = ask("perm-1");
        ChatMessage fromBob =
                sentAgo(Duration.ZERO, Operator.of("bob")).text("allow perm-1").build();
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
        assertThat(responseTo(kit.deliver(
                        sentAgo(Duration.ZERO, GUEST).text("allow perm-1").build())))
                .contains("not an approver");

        run.setApprovers(Approvers.of("guest"));
        kit.settle();
        assertThat(responseTo(kit.deliver(
                        sentAgo(Duration.ZERO, GUEST).text("allow perm-1").build())))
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
}
