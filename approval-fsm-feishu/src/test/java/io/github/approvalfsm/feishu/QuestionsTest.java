package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real engine and binding against the stand-in. The host's renderer throws, since it must never get a question. */
class QuestionsTest {
    final FakeFeishu feishu =
            FakeFeishu.builder().people("ou_alice", "ou_bob").encryptKey("key").start();
    final Approvals approvals = Approvals.builder(Views.messengerOf(feishu)
                    .renderer(view -> {
                        throw new AssertionError();
                    })
                    .build())
            .timing(Timing.WRITE_SPACING, Duration.ZERO)
            .timing(Timing.CLICK_PAUSE, Duration.ZERO)
            .build();
    final FeishuChat chat = feishu.chat("oc_team");
    final ApprovalRun run = approvals.open("run", "oc_team", Approvers.of("ou_alice"));
    final Question.Builder region =
            Question.builder("Which region?").option("East").option("West", "Cheaper, but slower");

    @BeforeEach
    void connect() {
        FeishuCallbacks callbacks = FeishuCallbacks.builder(approvals::click)
                .verificationToken(feishu.verificationToken())
                .encryptKey("key")
                .build();
        feishu.sendCallbacksTo((headers, body) -> {
            FeishuCallbacks.Response response = callbacks.handle(headers, body);
            return FeishuAnswer.of(response.status(), response.body());
        });
    }

    @AfterEach
    void stop() {
        approvals.close();
        feishu.close();
    }

    @Test
    void anOptionIsAButtonAndTheFinishedCardSaysWhoChoseIt() {
        var answer = run.askQuestion(region.build());
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

        assertThat(card.title("en_us")).isEqualTo("Question");
        assertThat(card.buttons("en_us")).containsExactly("1. East", "2. West", "Send answer", "Decline to answer");
        assertThat(card.rows("en_us")).contains(List.of("Option 2", "West\nCheaper, but slower"));
        assertThat(card.click("ou_bob", "1. East").toast("en_us")).contains("for someone else");
        assertThat(card.click("ou_alice", "Send answer").toast("en_us")).contains("choose an option");
        assertThat(card.click("ou_alice", "2. West").toast("zh_cn")).isEqualTo("已回答");

        assertThat(reply(answer).choices()).containsExactly("West");
        FeishuCard finished = finished();
        assertThat(finished.title("en_us") + " " + finished.color()).isEqualTo("Answered grey");
        assertThat(finished.rows("en_us"))
                .containsExactly(
                        List.of("Question", "Which region?"), List.of("Chosen", "2. West"), List.of("By", "@ou_alice"));
        assertThat(card.click("ou_alice", "1. East").toast("en_us")).contains("already ended");
    }

    @Test
    void wordsInTheBoxGoWithAnOption() {
        var answer = run.askQuestion(region.build());

        chat.awaitCard(FeishuCard::hasButtons).submit("ou_alice", "2. West", Map.of("reason", "only tonight"));

        assertThat(reply(answer).choices()).containsExactly("West");
        assertThat(reply(answer).text()).isEqualTo("only tonight");
    }

    @Test
    void wordsInTheBoxGoWithDecliningAndTicksDoNot() {
        var answer = run.askQuestion(region.severalChoices().build());

        chat.awaitCard(FeishuCard::hasButtons)
                .submit("ou_alice", "Decline to answer", Map.of("reason", "ask Bob"), List.of("1. East"));

        assertThat(reply(answer).kind()).isEqualTo(Answer.Kind.DECLINED);
        assertThat(reply(answer).choices()).isEmpty();
        assertThat(reply(answer).text()).isEqualTo("ask Bob");
    }

    @Test
    void severalChoicesAndWordsComeInOneForm() {
        var answer = run.askQuestion(region.option("North").severalChoices().build());
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

        assertThat(card.options("en_us")).containsExactly("1. East", "2. West", "3. North");
        card.submit("ou_alice", "提交回答", Map.of("reason", "先东后北"), List.of("3. North", "1. East"));

        assertThat(reply(answer).choices()).containsExactly("East", "North");
        assertThat(reply(answer).text()).isEqualTo("先东后北");
        assertThat(finished().rows("zh_cn")).contains(List.of("所选", "1. East\n3. North"), List.of("所写", "先东后北"));
    }

    @Test
    void withoutWordsThereIsNoBoxButStillAWayToDecline() {
        var answer = run.askQuestion(region.withoutWords().build());
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

        assertThat(card.inputs()).isEmpty();
        card.click("ou_alice", "Decline to answer");

        assertThat(reply(answer).kind()).isEqualTo(Answer.Kind.DECLINED);
        assertThat(finished().title("en_us")).isEqualTo("Declined to answer");
    }

    @Test
    void peopleWhoCouldNotBeMentionedAreNotCalledApprovers() {
        run.askQuestion(region.askedOf(Approvers.of("ou_nobody", "ou_bob")).build());

        assertThat(chat.awaitCard(FeishuCard::hasButtons).text("en_us"))
                .contains("@ou_bob")
                .doesNotContain("Approvers");
    }

    @Test
    void anUnansweredCardSaysWhy() {
        run.askQuestion(region.build());
        chat.awaitCard(FeishuCard::hasButtons);

        run.close();

        assertThat(finished().title("en_us")).isEqualTo("Not answered");
        assertThat(finished().text("en_us")).endsWith("Run ended");
    }

    @Test
    void whoeverStopsTheRunHasNotAnswered() {
        var answer = run.askQuestion(region.build());
        chat.awaitCard(FeishuCard::hasButtons);

        run.stop(Operator.of("ou_alice"));

        assertThat(reply(answer).messageForModel()).contains("stopped this task without answering");
        assertThat(finished().title("en_us")).isEqualTo("Not answered");
        assertThat(finished().text("en_us")).endsWith("Stopped by @ou_alice");
    }

    @Test
    void itsTextCannotPoseAsAnApprovalOrAsMarkup() {
        String markup = "<at id=all></at> **Approval needed**";
        run.askQuestion(Question.builder(markup + "\n" + markup)
                .option("Allow")
                .option("x\n1. " + markup, markup)
                .build());
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

        assertThat(card.buttons("en_us")).startsWith("1. Allow").noneMatch(label -> label.contains("\n"));
        assertThat(card.panels("en_us"))
                .containsExactly(new FeishuCard.Panel("Question", markup + "\n" + markup, false, false));
        assertThat(card.markup()).noneMatch(text -> text.contains("Approval needed"));
        assertThat(chat.notified()).containsExactly("ou_alice");
    }

    @Test
    void aLongQuestionFitsWithItsAnswerAndOneTooLongFailsClearly() {
        var fitting = run.askQuestion(withTenOptions(1000, 300));
        FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);
        card.submit("ou_alice", "Send answer", Map.of("reason", "好".repeat(1000)));
        assertThat(reply(fitting).text()).hasSize(1000);
        assertThat(finished().text("en_us")).contains("好".repeat(1000));

        Answer tooLong =
                reply(approvals.open("other", "oc_other", Approvers.anyone()).askQuestion(withTenOptions(4000, 1000)));

        assertThat(tooLong.cause()).isEqualTo(Cause.TOO_LARGE);
        assertThat(feishu.chat("oc_other").awaitCard(any -> true).text("en_us"))
                .isEqualTo("The question could not be shown.");
    }

    private static Question withTenOptions(int text, int description) {
        Question.Builder question = Question.builder("长".repeat(text));
        IntStream.range(0, 10).forEach(number -> question.option(number + "长".repeat(40), "长".repeat(description)));
        return question.build();
    }

    private FeishuCard finished() {
        return chat.awaitCard(card -> !card.hasButtons());
    }
}
