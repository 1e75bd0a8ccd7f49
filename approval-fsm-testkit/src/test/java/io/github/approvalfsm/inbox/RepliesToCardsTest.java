package io.github.approvalfsm.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.testkit.SaidMessage;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replies to cards, threads, and who gets a hint. */
class RepliesToCardsTest extends InboxStory {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            同意                     | APPROVED | ''
            Ａｐｐｒｏｖｅ！         | APPROVED | ''
            approve.                 | APPROVED | ''
            允许，谢谢               | APPROVED | ''
            approve perm-1           | APPROVED | ''
            不同意                   | REJECTED | ''
            reject it                | REJECTED | ''
            拒绝，先备份             | REJECTED | 先备份
            拒绝 先备份 2 个库       | REJECTED | 先备份 2 个库
            Deny, too risky          | REJECTED | too risky
            reject: use staging      | REJECTED | use staging
            reject perm-1 wrong db   | REJECTED | wrong db
            """)
    void aDecidingVerbDecidesItsCardAloneThoughTheIdIsShared(String text, Outcome.Kind kind, String reason) {
        Asked meant = ask("perm-1");
        Asked twin = ask("perm-1");

        meant.card().reply("alice", text);

        assertThat(kit.await(meant.outcome()).kind()).isEqualTo(kind);
        assertThat(meant.outcome().join().comment()).isEqualTo(reason);
        assertThat(twin.outcome()).isNotDone();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yes                        | Nothing is decided yet
            好                         | Nothing is decided yet
            👍                         | Nothing is decided yet
            同意，但是先备份           | Nothing is decided yet
            approve if the tests pass  | Nothing is decided yet
            reject if the tests fail   | Nothing is decided yet
            reject perm-7 too risky    | Nothing is decided yet
            approve perm-2             | names another
            reject perm-2 too risky    | names another
            reject cleanup too risky   | names another
            同意吗？                   | task
            拒绝可以吗                 | task
            通过什么方式备份           | task
            拒绝服务攻击的日志在这里   | task
            deny.example.com is down   | task
            what does this do          | task
            """)
    void anyOtherReplyDecidesNothing(String text, String response) {
        List<Asked> asked = List.of(ask("perm-1"), ask("perm-2"), ask("cleanup"));

        assertThat(responseTo(asked.get(0).card().reply("alice", text))).contains(response);
        assertThat(asked).allSatisfy(it -> assertThat(it.outcome()).isNotDone());
    }

    @ParameterizedTest
    @CsvSource({"yes", "同意", "approve perm-1"})
    void aReplyToACardThatHasEndedIsToldSoAndIsNotLedToAnother(String text) {
        Asked harmless = ask("perm-1");
        Asked dangerous = ask("perm-2");
        harmless.card().approve("alice");
        harmless.run().close();

        assertThat(responseTo(harmless.card().reply("alice", text)))
                .contains("already ended (Allowed)")
                .doesNotContain("perm-2");
        assertThat(dangerous.outcome()).isNotDone();
    }

    @Test
    void aReplyToAnEarlierCardOfTheRunDoesNotDecideItsNextRequest() {
        Asked first = ask("perm-1");
        first.card().reply("alice", "同意");
        Asked second = ask(first.run(), "perm-2");
        kit.settle();

        assertThat(responseTo(first.card().reply("alice", "同意"))).contains("already ended");
        assertThat(second.outcome()).isNotDone();
    }

    @Test
    void aReplyMeetsTheChecksOfAClick() {
        Asked asked = ask("perm-1");

        assertThat(responseTo(asked.card().reply("mallory", "同意"))).contains("not an approver");
        assertThat(asked.outcome()).isNotDone();
    }

    @Test
    void inAThreadAMessageRepliesToTheCardThatStartsIt() {
        assertThat(responseTo(ask("perm-1").card().replyInThread("alice", "同意")))
                .isEqualTo(ALLOWED);
    }

    @ParameterizedTest
    @CsvSource({"waits", "has ended", "is still being sent"})
    void butNotOnceTheThreadHasASecondCard(String secondCard) {
        Asked root = ask("perm-1");
        SaidMessage task = root.card().replyInThread("dave", "also clean up");
        if (secondCard.equals("is still being sent")) {
            kit.messenger().loseNextReply();
        }
        var second = open(task.id());
        second.ask(request("perm-2"));
        if (secondCard.equals("has ended")) {
            second.close();
        }

        assertThat(responseTo(task.replyInThread("alice", "同意"))).contains(HINT);
        assertThat(root.outcome()).isNotDone();
        assertThat(responseTo(task.replyInThread("alice", "同意 perm-1"))).isEqualTo(ALLOWED);
    }

    @Test
    void norIfTheMessengerDoesNotSayWhichThreadsItsCardsAreIn() {
        try (Approvals engine =
                kit.wire(Approvals.builder(new WithoutPlaces(kit.messenger()))).build()) {
            kit.routeMessagesTo(engine.inbox(Wording.standard(), task -> {}, Runnable::run));
            Asked root = ask(engine.open("first", "team", Approvers.of("alice")), "perm-1");
            SaidMessage task = root.card().replyInThread("dave", "also clean up");
            ask(engine.open("second", task.id(), Approvers.of("alice")), "perm-2");

            task.replyInThread("alice", "同意");
            kit.settle();
            assertThat(root.outcome()).isNotDone();

            root.card().reply("alice", "同意");
            assertThat(kit.await(root.outcome()).isApproved()).isTrue();
        }
    }

    private record WithoutPlaces(Messenger platform) implements Messenger {
        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            return platform.send(chat, idempotencyKey, view);
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            return platform.update(cardId, view);
        }
    }

    @Test
    void aCardIsFoundThoughItShowsItsIdWithAMark() {
        var outcome = open("team").ask(request("perm" + Character.toString(0x200B) + "1"));

        team().awaitPending().reply("alice", "拒绝，先备份");
        kit.settle();

        assertThat(outcome).isCompletedWithValueMatching(it -> it.comment().equals("先备份"));
    }

    @Test
    void aCardThatDoesNotStartItsThreadNeedsItsId() {
        Asked asked = ask(open(team().sayInNewThread("dave", "deploy").id()), "perm-1");

        assertThat(responseTo(asked.card().reply("alice", "同意"))).contains(HINT);
        assertThat(responseTo(asked.card().reply("alice", "同意 perm-1"))).isEqualTo(ALLOWED);
    }

    @Test
    void onlySomeoneWhoMayDecideARequestInThatThreadGetsAHint() {
        SaidMessage topic = team().sayInNewThread("dave", "deploy");
        SaidMessage otherTopic = team().sayInNewThread("dave", "tell a joke");
        ask(open(topic.id()), "perm-1");

        assertThat(responseTo(topic.replyInThread("alice", "yes"))).contains(HINT);
        assertThat(responseTo(topic.replyInThread("dave", "yes"))).isEqualTo("task");
        assertThat(responseTo(otherTopic.replyInThread("alice", "yes"))).isEqualTo("task");
        assertThat(say("yes")).isEqualTo("task");
    }

    @Test
    void amongManyRunsWithOneIdEachReplyDecidesItsOwnCard() {
        List<Asked> asked = IntStream.range(0, 100).mapToObj(i -> ask("perm-1")).toList();

        IntStream.range(0, 100).forEach(i -> asked.get(i).card().reply("alice", "reject, card " + i));

        assertThat(asked.stream().map(it -> kit.await(it.outcome()).comment()))
                .containsExactlyElementsOf(
                        IntStream.range(0, 100).mapToObj(i -> "card " + i).toList());
    }
}
