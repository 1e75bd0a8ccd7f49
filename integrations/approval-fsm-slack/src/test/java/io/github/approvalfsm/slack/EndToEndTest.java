package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Bot.request;
import static io.github.approvalfsm.slack.Support.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.testkit.PostedFile;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndToEndTest {
    @AutoClose
    final Bot bot = new Bot();

    final SlackChat chat = bot.chat;

    @Test
    void aClickAllowsAndTheCardShowsTheResult() {
        ApprovalRun run = bot.open("CTEAM");
        var outcome = run.ask(request().build());

        assertThat(bot.awaitButtons().click("UALICE", "Allow").status()).isEqualTo(200);

        assertThat(resultOf(outcome).isApproved()).isTrue();
        run.report("perm-1", Execution.succeeded());
        SlackCard finished = chat.awaitCard(card -> card.shows("Allowed, and it ran"));
        assertThat(finished.buttons()).isEmpty();
        assertThat(finished.text()).contains("@UALICE", "make deploy");
        assertThat(chat.notified()).containsExactlyInAnyOrder("UALICE", "UBOB");
        assertThat(chat.ephemerals("UALICE")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Reject", "Reject with reason"})
    void eitherRejectButtonBringsTheTypedReason(String button) {
        var outcome = bot.open("CTEAM").ask(request().build());

        bot.awaitButtons().submit("UBOB", button, Map.of("words", "back up first & <!here>"));

        assertThat(resultOf(outcome).messageForModel()).contains("back up first & <!here>");
        assertThat(chat.awaitCard(card -> !card.hasButtons()).text()).contains("back up first & <!here>");
    }

    @Test
    void twoVotesAreCounted() {
        var outcome = bot.open("CTEAM")
                .ask(request()
                        .approvers(Approvers.of("UALICE", "UBOB").requiring(2))
                        .build());

        bot.awaitButtons().click("UALICE", "Allow");
        SlackCard afterOne = chat.awaitCard(card -> card.shows("Allowed by"));
        assertThat(outcome).isNotDone();
        afterOne.click("UBOB", "Allow");

        assertThat(resultOf(outcome).isApproved()).isTrue();
    }

    @Test
    void aRefusedClickGetsAPrivateMessageAndLeavesTheCard() {
        var outcome = bot.open("CTEAM").ask(request().build());

        bot.awaitButtons().click("UMALLORY", "Allow");

        assertThat(chat.awaitEphemeral("UMALLORY"))
                .isEqualTo(Wording.standard().text(Phrase.ANSWER_NOT_APPROVER).fallback());
        assertThat(outcome).isNotDone();
        assertThat(chat.card().hasButtons()).isTrue();
        assertThat(chat.texts()).isEmpty();
    }

    @Test
    void aRunOnAReplyKeepsItsCardInThatThread() {
        String root = chat.addMessage();
        chat.replyInThread(root, "UALICE", "<@UBOT> deploy");

        bot.open(bot.heard.get(0).id()).ask(request().build());

        assertThat(bot.awaitButtons().threadTs()).contains(root);
        assertThat(Json.text(Json.read(bot.slack.lastRequest(SlackCall.POST)), "/thread_ts"))
                .isEqualTo(root);
    }

    @Test
    void aCardInADirectChatTakesATypedDecision() {
        SlackChat direct = bot.slack.chat("UALICE");
        var outcome = bot.open("UALICE").ask(request().build());
        String code = direct.awaitCard(SlackCard::hasButtons).requestCode();

        direct.say("UALICE", "approve " + code);

        assertThat(resultOf(outcome).isApproved()).isTrue();
        direct.awaitCard(card -> card.shows("Allowed"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"CTEAM", "UALICE"})
    void aRequestThatIsTooLargeGoesAsAFile(String address) {
        String script = "echo 第一行 & <!channel>\n".repeat(2_000);
        bot.open(address).ask(request().argument("script", script).build());

        SlackCard card = bot.slack.chat(address).awaitCard(SlackCard::hasButtons);

        PostedFile file = bot.slack.chat(address).files().get(0);
        assertThat(file.content()).contains(script);
        assertThat(card.text()).contains(file.name());
    }

    @Test
    void sevenThousandCharactersStayWholeFromTheButtonsToTheResult() {
        String script = "echo a line of a script that goes on\n".repeat(190).strip();
        ApprovalRun run = bot.open("CTEAM");
        run.ask(request().argument("script", script).build());

        SlackCard card = bot.awaitButtons();
        card.submit("UBOB", "Reject with reason", Map.of("words", "no ".repeat(333)));

        assertThat(card.code()).contains(script);
        assertThat(chat.awaitCard(it -> it.shows("Rejected")).code()).contains(script);
    }

    @Test
    void aDiffAndAnAddressStayTextAndTheNotificationNamesTheToolWithoutALink() {
        bot.open("CTEAM")
                .ask(ApprovalRequest.builder("evil.example")
                        .target("https://evil.example/x <https://a.example|click> <!channel> :smile:")
                        .change("<@UBOB>.java", "a\n", "b\n")
                        .build());

        SlackCard card = bot.awaitButtons();

        assertThat(card.text()).contains("<https://a.example|click> <!channel> :smile:", "<@UBOB>.java", "-┊a\n+┊b");
        assertThat(card.preview()).isEqualTo("Approval needed · evil example");
        assertThat(String.join("", card.markup())).doesNotContain("example", "channel", "java");
    }

    @Test
    void aQuestionTakesTicksAndWords() {
        var answer = bot.open("CTEAM")
                .askQuestion(Question.builder("Which regions?")
                        .option("East")
                        .option("West")
                        .severalChoices()
                        .build());

        bot.awaitButtons().submit("UALICE", "Send answer", Map.of("words", "soon"), List.of("2. West"));

        assertThat(resultOf(answer).choices()).containsExactly("West");
        assertThat(resultOf(answer).text()).isEqualTo("soon");
        chat.awaitCard(card -> !card.hasButtons());
    }

    @Test
    void aDeletedCardIsPostedAgain() {
        ApprovalRun run = bot.open("CTEAM");
        run.ask(request().build());
        SlackCard first = bot.awaitButtons();
        first.delete();

        run.setApprovers(Approvers.of("UALICE"));

        assertThat(bot.awaitButtons().ts()).isNotEqualTo(first.ts());
    }

    @Test
    void manyRunsAtOnceEachGetTheirOwnDecision() {
        List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, 40)
                .mapToObj(i -> bot.approvals
                        .open("run" + i, "CTEAM", Approvers.of("UALICE"))
                        .ask(request().target("job-" + i + ";").build()))
                .toList();

        IntStream.range(0, 40)
                .parallel()
                .forEach(i -> chat.awaitCard(card -> card.shows("job-" + i + ";"))
                        .click("UALICE", i % 2 == 0 ? "Allow" : "Reject"));

        IntStream.range(0, 40)
                .forEach(i -> assertThat(resultOf(outcomes.get(i)).isApproved()).isEqualTo(i % 2 == 0));
        assertThat(chat.cards()).hasSize(40);
    }
}
