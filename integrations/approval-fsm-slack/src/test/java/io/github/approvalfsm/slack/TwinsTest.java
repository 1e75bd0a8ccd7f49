package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Support.failureOf;
import static io.github.approvalfsm.slack.Support.pending;
import static io.github.approvalfsm.slack.Support.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.Hold;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import io.github.approvalfsm.testkit.SlackFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What follows when Slack posts a card and its response is lost. */
class TwinsTest {
    @AutoClose
    final Bot bot = new Bot();

    final FakeSlack slack = bot.slack;
    final SlackChat chat = bot.chat;
    final AtomicLong nanoTime = new AtomicLong();
    final SlackMessenger messenger =
            Support.messengerOf(slack).nanoTime(nanoTime::get).build();

    private CompletableFuture<Outcome> askWithATwin() {
        slack.failNext(SlackCall.POST, SlackFault.lostReply());
        ApprovalRun run = bot.open("CTEAM");
        var outcome = run.ask(Bot.request().build());
        await().until(() -> run.snapshot().cardId().isPresent());
        assertThat(chat.cards()).hasSize(2);
        return outcome;
    }

    private void awaitNoButtonsOn(SlackCard card) {
        chat.awaitCard(now -> now.ts().equals(card.ts()) && !now.hasButtons());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theTwinDecidesNothingAndLosesItsButtons(boolean isClickedOnAnotherReplica) {
        var outcome = askWithATwin();
        if (isClickedOnAnotherReplica) {
            Support.connect(slack, SlackCallbacks.builder(messenger, bot.approvals::click), unhandled -> {});
        }
        SlackCard twin = chat.cards().get(0);

        twin.click("UALICE", "Allow");

        awaitNoButtonsOn(twin);
        assertThat(chat.awaitEphemeral("UALICE")).contains("not the current approval card");
        assertThat(outcome).isNotDone();
        chat.cards().get(1).click("UALICE", "Allow");
        assertThat(resultOf(outcome).isApproved()).isTrue();
    }

    @Test
    void onAnotherReplicaTwinsGiveNobodyASecondVote() {
        IntStream.range(0, 2).forEach(i -> slack.failNext(SlackCall.POST, SlackFault.lostReply()));
        Support.connect(slack, SlackCallbacks.builder(messenger, bot.approvals::click), unhandled -> {});
        var outcome = bot.approvals
                .open("run", "CTEAM", Approvers.of("UALICE", "UBOB").requiring(2))
                .ask(Bot.request().build());
        await().until(() -> chat.cards().size() == 2);
        List<SlackCard> twins = chat.cards();

        twins.forEach(twin -> twin.click("UALICE", "Allow"));
        assertThat(outcome).isNotDone();
        twins.get(0).click("UBOB", "Allow");

        assertThat(resultOf(outcome).decidedBy()).containsExactly(Operator.of("UALICE"), Operator.of("UBOB"));
    }

    /** An app that subscribes to messages is also sent its own. */
    private void echo(SlackCard card, String author) {
        ObjectNode payload = Json.object();
        payload.putObject("event")
                .put("type", "message")
                .put("user", author)
                .put("bot_id", "B1")
                .put("channel", card.channel())
                .put("ts", card.ts())
                .set("blocks", Json.read(card.json()));
        bot.inbox.accept(payload.toString());
    }

    @Test
    void aTwinThatComesBackAsAnEventLosesItsButtonsWithoutAClick() {
        var outcome = askWithATwin();
        List<SlackCard> cards = chat.cards();

        cards.forEach(card -> echo(card, FakeSlack.BOT));

        awaitNoButtonsOn(cards.get(0));
        chat.cards().get(1).click("UALICE", "Allow");
        assertThat(resultOf(outcome).isApproved()).isTrue();
        assertThat(bot.heard).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"UBOT, 1", "UOTHERBOT, 2"})
    void onlyTheBotsOwnEventSparesTheRepeat(String author, int posts) {
        slack.failNext(SlackCall.POST, SlackFault.lostReply());
        failureOf(bot.messenger.send("CTEAM", "key", pending("ls")));

        echo(chat.card(), author);
        resultOf(bot.messenger.send("CTEAM", "key", pending("ls")));

        assertThat(slack.calls(SlackCall.POST)).isEqualTo(posts);
    }

    @Test
    void anotherRefusalInTheSameWordsLeavesTheCard() {
        Wording terse = Wording.in(Locale.ENGLISH)
                .with(Phrase.ANSWER_WRONG_CARD, "No.")
                .with(Phrase.ANSWER_NOT_APPROVER, "No.");
        SlackMessenger replica = Support.messengerOf(slack).wording(terse).build();
        Support.connect(slack, SlackCallbacks.builder(replica, bot.approvals::click), unhandled -> {});
        bot.open("CTEAM").ask(Bot.request().build());

        bot.awaitButtons().click("UMALLORY", "Allow");

        assertThat(chat.awaitEphemeral("UMALLORY")).isEqualTo("No.");
        assertThat(slack.calls(SlackCall.UPDATE)).isZero();
    }

    @Test
    void aTwinLosesItsButtonsAfterItsEngineHasGone() {
        askWithATwin();
        bot.approvals.close();
        SlackCard twin = chat.cards().get(0);

        twin.click("UALICE", "Allow");

        awaitNoButtonsOn(twin);
        assertThat(chat.cards()).noneMatch(SlackCard::hasButtons);
    }

    @Test
    void aCardThatIsClickedFirstIsTheOneAndTheRepeatThatThenLandsIsTheTwin() {
        slack.failNext(SlackCall.POST, SlackFault.lostReply());
        SlackCard first;
        try (Hold repeat = slack.holdNext(SlackCall.POST)) {
            var outcome = bot.open("CTEAM").ask(Bot.request().build());
            repeat.awaitEntered();
            first = chat.card();
            first.click("UALICE", "Allow");
            assertThat(resultOf(outcome).isApproved()).isTrue();
        }

        chat.awaitCard(card -> card.ts().equals(first.ts()) && card.shows("Allowed"));
        chat.awaitCard(card -> !card.ts().equals(first.ts()) && !card.hasButtons());
    }

    @Test
    void nothingIsPostedAgainWhileSlackIsDown() {
        slack.failNext(SlackCall.POST, SlackFault.lostReply());
        assertThat(failureOf(send()).mayHaveLanded()).isTrue();

        for (int i = 0; i < 10; i++) {
            slack.failNext(SlackCall.AUTH_TEST, SlackFault.raw(503, "down"));
            assertThat(failureOf(send()).mayHaveLanded()).isFalse();
        }
        assertThat(slack.calls(SlackCall.POST)).isEqualTo(1);

        resultOf(send());
        assertThat(chat.cards()).hasSize(2);
    }

    @Test
    void repeatsPauseAndStopAtFive() {
        IntStream.range(0, 10).forEach(i -> slack.failNext(SlackCall.POST, SlackFault.lostReply()));
        List<Integer> postedAtSecond = new ArrayList<>();

        for (int second = 0; second < 600; second += 5) {
            nanoTime.set(TimeUnit.SECONDS.toNanos(second));
            int before = slack.calls(SlackCall.POST);
            failureOf(send());
            if (slack.calls(SlackCall.POST) > before) {
                postedAtSecond.add(second);
            }
        }

        assertThat(postedAtSecond).containsExactly(0, 5, 15, 75, 315);
        assertThat(failureOf(send()).kind()).isEqualTo(MessengerException.Kind.PERMANENT);
    }

    @Test
    void aReplySurvivesTwoFaultsOfSlacks() {
        chat.say("UALICE", "<@UBOT> hello");
        slack.failNext(SlackCall.POST, SlackFault.raw(503, "down"));
        slack.failNext(SlackCall.POST, SlackFault.raw(503, "down"));

        var reply = bot.inbox.reply(bot.heard.get(0), "done");
        await().until(() -> {
            bot.nanoTime.addAndGet(TimeUnit.SECONDS.toNanos(10));
            return reply.isDone();
        });

        assertThat(resultOf(reply)).isTrue();
        assertThat(chat.texts()).containsExactly("done");
    }

    @Test
    void refusalsUseUpNoTry() {
        for (int i = 0; i < 6; i++) {
            slack.failNext(SlackCall.POST, SlackFault.rateLimited(Duration.ofSeconds(1)));
            failureOf(send());
        }

        resultOf(send());

        assertThat(chat.cards()).hasSize(1);
    }

    @Test
    void aRepeatJoinsAPostThatIsInFlight() {
        CompletionStage<String> first;
        CompletionStage<String> second;
        try (Hold hold = slack.holdNext(SlackCall.POST)) {
            first = send();
            hold.awaitEntered();
            second = send();
        }

        assertThat(resultOf(second)).isEqualTo(resultOf(first));
        assertThat(slack.calls(SlackCall.POST)).isEqualTo(1);
    }

    private CompletionStage<String> send() {
        return messenger.send("CTEAM", "key", pending("ls"));
    }
}
