package io.github.approvalfsm.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuestionScenarioTest extends Scenario {
    private static final Operator ALICE = Operator.of("alice");
    private static final int RACES = 200;
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private static Question.Builder region() {
        return Question.builder("Which region?").id("q").option("East").option("West", "Cheaper, but slower");
    }

    @Test
    void anAnswerEndsItsQuestionAndOnlyTheTrailHearsOfIt() {
        ApprovalRun run = open();
        var answer = run.askQuestion(region().severalChoices().build());

        chat().awaitPending().answer("bob", " and soon ", "West", "East");

        assertThat(kit.await(answer).choices()).containsExactly("East", "West");
        assertThat(answer.join().messageForModel())
                .isEqualTo("A person answered. They chose: \"East\", \"West\". They wrote: \"and soon\"."
                        + " An answer is not an approval of any action.");
        assertThat(run.stateOf("q")).contains(RequestState.ARCHIVED);
        assertThat(heard()).isEmpty();
        assertThat(run.snapshot().recent()).isEmpty();
        assertThat(kit.approvals().stats().outcomes().values()).containsOnly(0L);
        assertThat(kit.events())
                .extracting(event -> event.toMap().get("type"))
                .containsSubsequence("RunOpened", "QuestionAsked", "Activated", "QuestionEnded")
                .doesNotContain("Asked", "ClickAccepted", "Ended");
        assertThat(kit.awaitEvent(AuditEvent.QuestionEnded.class).toMap().get("answer"))
                .isEqualTo(Map.of(
                        "kind", "ANSWERED",
                        "cause", "DECIDED",
                        "choices", List.of("East", "West"),
                        "text", "and soon",
                        "by", List.of("bob"),
                        "reason", "a person responded"));
        assertThat(kit.events().toString()).doesNotContain("region", "West", "soon", "bob");
    }

    @Test
    void itGoesToTheRequesterEvenIfTheyMayNotApprove() {
        Origin origin = Origin.unknown().requestedBy(Operator.of("carol", "carol2"));
        Approvers others = Approvers.of("alice", "bob").requiring(2).exceptRequester();
        var answer = kit.approvals().open("run", "chat", others, origin).askQuestion(region().build());
        SeenCard card = chat().awaitPending();

        assertThat(card.mentions()).containsExactly("carol");
        assertThat(card.choose("alice", "East").reason()).contains(Reason.NOT_APPROVER);
        card.decline("carol2");

        assertThat(kit.await(answer).kind()).isEqualTo(Answer.Kind.DECLINED);
        assertThat(answer.join().isAnswered()).isFalse();
    }

    @Test
    void oneOfThoseWhomTheHostNamesSettlesIt() {
        var answer = open().askQuestion(region().askedOf(
                        Approvers.of("dave", "erin").requiring(2).exceptRequester())
                .build());
        SeenCard card = chat().awaitPending();

        assertThat(card.choose("alice", "East").reason()).contains(Reason.NOT_APPROVER);
        card.choose("erin", "West");

        assertThat(kit.await(answer).by()).contains(Operator.of("erin"));
        assertThat(card.choose("dave", "East").reason()).contains(Reason.ALREADY_DECIDED);
    }

    @Test
    void noApprovalAnswersIt() {
        ApprovalRun run = open();
        var answer = run.askQuestion(region().build());
        SeenCard card = chat().awaitPending();

        for (Decision decision : Decision.values()) {
            assertThat(run.decide("q", ALICE, decision).reason()).contains(Reason.NOT_OFFERED);
            assertThat(kit.approvals()
                            .click(Click.of(card.ticket(), card.cardId(), ALICE, decision))
                            .reason())
                    .contains(Reason.NOT_OFFERED);
            assertThat(run.decidedElsewhere("q", decision)).isFalse();
        }
        card.reply("alice", "同意");
        chat().say("alice", "approve q");
        kit.settle();

        assertThat(kit.events(AuditEvent.ClickRefused.class)).hasSize(2 * Decision.values().length);
        assertThat(answer).isNotDone();
    }

    @Test
    void whoeverTypesADecisionAtItIsToldWhatItIs() {
        open().askQuestion(region().build());
        SeenCard card = chat().awaitPending();

        assertThat(card.reply("alice", "同意").replies())
                .singleElement()
                .asString()
                .contains("Answer it on its card");
        card.choose("alice", "East");
        assertThat(card.reply("alice", "同意").replies())
                .singleElement()
                .asString()
                .contains("no longer active");
    }

    @Test
    void noAnswerDecidesAnApproval() {
        var outcome = open().ask(request("1"));
        SeenCard card = chat().awaitPending();

        assertThat(respond(card, "approve", 1).reason()).contains(Reason.NOT_OFFERED);

        assertThat(outcome).isNotDone();
        assertThat(kit.awaitEvent(AuditEvent.AnswerRefused.class).toMap())
                .containsEntry("requestId", "1")
                .containsEntry("reason", "NOT_OFFERED");
    }

    @Test
    void whatWasNotOfferedIsRefused() {
        var answer = open().askQuestion(region().withoutWords().build());
        SeenCard card = chat().awaitPending();

        assertThat(List.of(
                        respond(card, "", 3),
                        respond(card, "", 0),
                        respond(card, "", 1, 2),
                        respond(card, "North"),
                        respond(card, "North", 1),
                        respond(card, " ")))
                .containsOnly(ClickResult.refused(Reason.NOT_OFFERED));

        assertThat(answer).isNotDone();
    }

    @Test
    void silenceIsNoAnswerAndCostsTheNextRequestNoTime() {
        ApprovalRun run = open();
        var answer = run.askQuestion(region().build());
        chat().awaitPending();
        kit.advance(Duration.ofSeconds(5));
        var outcome = run.ask(request("1"));

        kit.advance(TIMEOUT.plusMinutes(9));

        assertThat(kit.await(answer).kind()).isEqualTo(Answer.Kind.EXPIRED);
        assertThat(answer.join().messageForModel()).startsWith("Nobody answered");
        assertThat(told()).contains("180 REMINDER q [alice, bob]");
        assertThat(heard()).isEmpty();
        chat().awaitPending("1").approve("alice");
        assertThat(kit.await(outcome).isApproved()).isTrue();
    }

    @Test
    void cancellingTheFutureWithdrawsIt() {
        var answer = open().askQuestion(region().build());
        SeenCard card = chat().awaitPending();

        answer.cancel(false);

        assertThat(card.choose("alice", "East").reason()).contains(Reason.WITHDRAWN);
    }

    @Test
    void aRequestQueuedBehindAnIgnoredQuestionStillGetsItsTime() {
        ApprovalRun run = open();
        run.ask(request("first"));
        var outcome = run.ask(request("1"));
        var answer = run.askQuestion(region().build());
        // The question's card comes a moment after this click, so its clock starts later than the queued request's.
        chat().awaitPending("first").approve("alice");
        chat().awaitPending("q");

        kit.advance(TIMEOUT);

        assertThat(kit.await(answer).kind()).isEqualTo(Answer.Kind.EXPIRED);
        kit.advance(TIMEOUT.minusMinutes(1));
        assertThat(outcome).isNotDone();
        chat().awaitPending("1").approve("alice");
        kit.assertThat(kit.await(outcome)).isApproved();
    }

    /** Two threads answer the same questions in the same order, so the one behind soon catches up with the other. */
    @Test
    void ofTwoAnswersAtOnceOneCounts() throws Exception {
        Approvals approvals = kit.approvals();
        List<CompletableFuture<Answer>> answers = new ArrayList<>();
        List<Click> east = new ArrayList<>();
        List<Click> west = new ArrayList<>();
        for (int i = 0; i < RACES; i++) {
            answers.add(
                    approvals.open("run" + i, "chat" + i, Approvers.anyone()).askQuestion(region().build()));
            SeenCard card = kit.chat("chat" + i).awaitPending();
            east.add(card.toAnswer(ALICE, "", "East"));
            west.add(card.toAnswer(Operator.of("bob"), "", "West"));
        }

        List<List<ClickResult>> results = race(
                () -> east.stream().map(approvals::click).toList(),
                () -> west.stream().map(approvals::click).toList());

        for (int i = 0; i < RACES; i++) {
            boolean eastWon = results.get(0).get(i).isAccepted();
            assertThat(results.get(eastWon ? 1 : 0).get(i).reason()).contains(Reason.ALREADY_DECIDED);
            assertThat(kit.await(answers.get(i)).choices()).containsExactly(eastWon ? "East" : "West");
        }
    }

    @Test
    void theCardMasksWhatTheHostGetsWhole() {
        String secret = "password=hunter2hunter2";
        var answer = open().askQuestion(Question.builder("Use " + secret + " now?\u202E")
                .id("q")
                .option(secret)
                .build());
        SeenCard card = chat().awaitPending();

        assertThat(card.text().target()).contains("‹masked", "U+202E").doesNotContain("hunter2");
        card.answer("alice", secret, card.options().get(0));

        assertThat(kit.await(answer).choices()).containsExactly(secret);
        assertThat(answer.join().text()).isEqualTo(secret);
        CardView.Closed closed =
                (CardView.Closed) chat().awaitFinished("q").view().face();
        assertThat(chat().card("q").questionResult()).contains(Answer.Kind.ANSWERED);
        assertThat(closed.words().kept()).startsWith("password=‹masked");
    }

    @Test
    void oneThatFitsNoCardGetsNoFile() {
        kit.messenger().refuseOver(500);

        Answer answer = kit.await(
                open().askQuestion(region().option("North", "far ".repeat(200)).build()));

        assertThat(answer.cause()).isEqualTo(Cause.TOO_LARGE);
        assertThat(answer.messageForModel()).contains("Ask a shorter one");
        assertThat(chat().files()).isEmpty();
    }

    @Test
    void aMessengerThatKnowsNoQuestionsNeverGetsOne() {
        Messenger released = new Messenger() {
            @Override
            public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
                return kit.messenger().send(chat, idempotencyKey, view);
            }

            @Override
            public CompletionStage<Void> update(String cardId, CardView view) {
                return kit.messenger().update(cardId, view);
            }
        };
        try (Approvals approvals = kit.wire(Approvals.builder(released)).build()) {
            Answer answer = kit.await(
                    approvals.open("run", "chat", Approvers.of("alice")).askQuestion(region().build()));
            kit.settle();

            assertThat(answer.kind()).isEqualTo(Answer.Kind.UNDELIVERABLE);
            assertThat(answer.reason()).contains("showsQuestions()");
            assertThat(kit.messenger().calls()).isEmpty();
        }
    }

    @Test
    void aBadQuestionIsRefusedByName() {
        assertThatThrownBy(() -> Question.builder(" ")).hasMessage("question is blank");
        assertThatThrownBy(() -> Question.builder("x".repeat(4001))).hasMessageContaining("the limit is 4000");
        assertThatThrownBy(() -> region().option(" East")).hasMessage("option label is repeated");
        assertThatThrownBy(() -> Question.builder("Why?").withoutWords().build())
                .hasMessageContaining("at least one option");
        Question.Builder full = Question.builder("Which?");
        IntStream.range(0, Question.MOST_OPTIONS).forEach(number -> full.option("no. " + number));
        assertThatThrownBy(() -> full.option("more")).hasMessageContaining("at most 10 options");
    }

    private ClickResult respond(SeenCard card, String words, Integer... options) {
        Click.Response response = new Click.Response(List.of(options), false);
        return kit.approvals()
                .click(Click.of(card.ticket(), card.cardId(), ALICE, response).withComment(words));
    }
}
