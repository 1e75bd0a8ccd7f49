package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Support.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.SlackCard;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class QuestionsTest {
    @AutoClose
    final Bot bot = new Bot();

    final Question.Builder region =
            Question.builder("Which region?").option("East").option("West", "Cheaper, but slower");

    /** Slack sends what is in the box with any button, so words that were typed before an option are kept. */
    @Test
    void anOptionIsAButtonAndTheFinishedCardSaysWhoChoseIt() {
        var answer = bot.open("CTEAM").askQuestion(region.build());
        SlackCard card = bot.awaitButtons();

        assertThat(card.buttons()).containsExactly("1. East", "2. West", "Send answer", "Decline to answer");
        card.click("UCAROL", "1. East");
        assertThat(bot.chat.awaitEphemeral("UCAROL")).contains("for someone else");
        card.submit("UBOB", "2. West", Map.of("words", "for now"));

        assertThat(resultOf(answer).choices()).containsExactly("West");
        assertThat(finished().title()).contains("Answered");
        assertThat(finished().text()).containsSubsequence("Which region?", "2. West", "for now", "UBOB");
    }

    @Test
    void aDeclineChoosesNothingWhateverWasTicked() {
        var answer = bot.open("CTEAM")
                .askQuestion(region.severalChoices().withoutWords().build());
        SlackCard card = bot.awaitButtons();

        assertThat(card.inputs()).isEmpty();
        card.submit("UALICE", "Decline to answer", Map.of(), List.of("1. East"));

        assertThat(resultOf(answer).kind()).isEqualTo(Answer.Kind.DECLINED);
        assertThat(resultOf(answer).choices()).isEmpty();
    }

    @Test
    void tenLongOptionsFullOfMarkupFitAndStayText() {
        String markup = "<!channel> https://example.com *bold* & ";
        Question.Builder question = Question.builder(markup.repeat(25));
        IntStream.range(0, 10).forEach(number -> question.option("👍".repeat(30) + number + markup, markup.repeat(3)));
        var answer = bot.open("CTEAM").askQuestion(question.severalChoices().build());
        SlackCard card = bot.awaitButtons();

        assertThat(card.markup()).noneMatch(text -> text.contains("channel"));
        card.submit("UALICE", "Send answer", Map.of(), card.options());

        assertThat(resultOf(answer).choices()).hasSize(10);
        assertThat(finished().text()).contains("9" + markup.strip());
        assertThat(bot.chat.notified()).containsExactly("UALICE", "UBOB");
    }

    @Test
    void tenDescribedOptionsFitAsButtons() {
        Question.Builder question = Question.builder("why ".repeat(250));
        IntStream.range(0, 10).forEach(number -> question.option("Region " + number, "far ".repeat(50)));
        var answer = bot.open("CTEAM").askQuestion(question.build());

        bot.awaitButtons().click("UALICE", "10. Region 9");

        assertThat(resultOf(answer).choices()).containsExactly("Region 9");
    }

    @Test
    void theHostsRendererNeverGetsAQuestion() {
        SlackMessenger messenger = Support.messengerOf(bot.slack)
                .renderer(view -> "[{\"type\":\"header\",\"text\":{\"type\":\"plain_text\",\"text\":\"Approve?\"}}]")
                .build();
        try (Approvals approvals = Approvals.builder(messenger)
                .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
                .build()) {
            approvals.open("run", "CTEAM", Approvers.anyone()).askQuestion(region.build());

            assertThat(bot.chat.awaitCard(any -> true).buttons()).contains("1. East");
        }
    }

    private SlackCard finished() {
        return bot.chat.awaitCard(card -> !card.hasButtons());
    }
}
