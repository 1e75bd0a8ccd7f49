package io.github.approvalfsm.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.testkit.FakeChat;
import io.github.approvalfsm.testkit.SaidMessage;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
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
            approve CODE             | APPROVED | ''
            不同意                   | REJECTED | ''
            reject it                | REJECTED | ''
            拒绝，先备份             | REJECTED | 先备份
            拒绝先备份 2 个库        | REJECTED | 先备份 2 个库
            Deny, too risky          | REJECTED | too risky
            reject if the tests fail | REJECTED | if the tests fail
            reject CODE wrong db     | REJECTED | wrong db
            """)
    void aDecidingVerbDecidesItsCardAlone(String text, Outcome.Kind kind, String reason) {
        Asked meant = ask("perm-1");
        Asked twin = ask("perm-1");

        meant.card().reply("alice", meant.fill(text));

        assertThat(kit.await(meant.outcome()).kind()).isEqualTo(kind);
        assertThat(meant.outcome().join().comment()).isEqualTo(reason);
        assertThat(twin.outcome()).isNotDone();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yes                        | Nothing is decided yet
            👍                         | Nothing is decided yet
            approve please             | Nothing is decided yet
            允许，谢谢                 | Nothing is decided yet
            同意吗？                   | Nothing is decided yet
            同意，但是先备份           | Nothing is decided yet
            approve if the tests pass  | Nothing is decided yet
            approve perm-2             | Nothing is decided yet
            approve CODE               | names another
            reject CODE too risky      | names another
            reject z9z-9zz             | names another
            通过什么方式备份           | task
            deny.example.com is down   | task
            what does this do          | task
            """)
    void anyOtherReplyDecidesNothing(String text, String response) {
        Asked asked = ask("perm-1");
        Asked other = ask("perm-2");

        assertThat(responseTo(asked.card().reply("alice", other.fill(text)))).contains(response);
        assertThat(List.of(asked, other)).noneMatch(it -> it.outcome().isDone());
    }

    @ParameterizedTest
    @CsvSource({"同意", "approve CODE"})
    void aReplyToAnEarlierCardOfTheRunDoesNotDecideItsNextRequest(String text) {
        Asked first = ask("perm-1");
        first.card().reply("alice", "同意");
        Asked second = ask(first.run(), "perm-2");

        assertThat(responseTo(first.card().reply("alice", second.fill(text)))).contains("no longer active");
        assertThat(second.outcome()).isNotDone();
    }

    @ParameterizedTest
    @CsvSource({"approve", "拒绝，先备份", "approve CODE"})
    void aReplyToTheCardOfARunThatIsOverDecidesNothingAndStartsNoTask(String text) {
        Asked over = ask("perm-1");
        over.run().close();
        kit.advance(Duration.ofHours(1));
        Asked other = ask("perm-2");

        assertThat(responseTo(over.card().reply("alice", other.fill(text)))).contains("no longer active");
        assertThat(other.outcome()).isNotDone();
    }

    @Test
    void aCodeCountsInAReplyToAMessageThatIsNoCard() {
        Asked asked = ask("perm-1");

        ChatMessage reply = sentAgo(Duration.ZERO, Operator.of("alice"))
                .replyingTo("the-reminder")
                .text(asked.fill("approve CODE"))
                .build();

        assertThat(responseTo(kit.deliver(reply))).isEqualTo(ALLOWED);
    }

    @Test
    void aReplyMeetsTheChecksOfAClick() {
        Asked asked = ask("perm-1");

        assertThat(responseTo(asked.card().reply("mallory", "同意"))).contains("not an approver");
        assertThat(asked.outcome()).isNotDone();
    }

    @Test
    void inAThreadEvenTheCardThatBeginsItNeedsItsCode() {
        Asked asked = ask("perm-1");

        assertThat(responseTo(asked.card().replyInThread("alice", "同意"))).contains(HINT);
        assertThat(responseTo(asked.card().replyInThread("alice", asked.fill("同意 CODE"))))
                .isEqualTo(ALLOWED);
    }

    @Test
    void onlySomeoneForWhomACardWaitsGetsAHintAndOnlyInItsConversationOrAtTheStartOfOne() {
        SaidMessage topic = team().sayInNewThread("dave", "deploy");
        SaidMessage otherTopic = team().sayInNewThread("dave", "tell a joke");
        ask(open(topic.id()), "perm-1");

        assertThat(responseTo(topic.replyInThread("alice", "yes"))).contains(HINT);
        assertThat(responseTo(topic.replyInThread("alice", "allow oauth2"))).contains(HINT);
        assertThat(say("yes")).contains(HINT);
        assertThat(responseTo(topic.replyInThread("alice", "what does it do?"))).isEqualTo("task");
        assertThat(responseTo(topic.replyInThread("dave", "yes"))).isEqualTo("task");
        assertThat(responseTo(otherTopic.replyInThread("alice", "yes"))).isEqualTo("task");
        assertThat(responseTo(kit.chat("other").say("alice", "yes"))).isEqualTo("task");
    }

    @Test
    void whileAQuestionWaitsInADirectChatAnyWordsAreToldToUseItsCard() {
        FakeChat direct = kit.chat("alice");
        open("alice")
                .askQuestion(
                        Question.builder("Where?").option("East").option("West").build());
        SeenCard card = direct.awaitPending();

        assertThat(responseTo(direct.say("alice", "West"))).contains("Answer it on its card");
        card.choose("alice", "West");
        assertThat(responseTo(direct.say("alice", "West"))).isEqualTo("task");
    }
}
