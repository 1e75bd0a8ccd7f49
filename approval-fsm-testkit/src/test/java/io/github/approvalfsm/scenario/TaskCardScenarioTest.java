package io.github.approvalfsm.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView.Task.State;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.spi.Messenger.Extra;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.FakeChat;
import io.github.approvalfsm.testkit.SeenCard;
import io.github.approvalfsm.testkit.SeenTaskCard;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rita gives a task, and Alice may approve its calls. */
class TaskCardScenarioTest {
    private static final Duration HOLD = Duration.ofSeconds(3);
    private static final String SECRET = "export DB_PASSWORD=c0rrect-h0rse-9";

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    private FakeChat chat() {
        return kit.chat("chat");
    }

    private static ApprovalRun open(Approvals engine, String key) {
        return engine.open(key, "chat", Approvers.of("alice"), Origin.of(key).requestedBy(Operator.of("rita")));
    }

    private ApprovalRun working(String key) {
        ApprovalRun run = open(kit.approvals(), key);
        run.progress("Reading the logs");
        kit.advance(HOLD);
        return run;
    }

    private SeenTaskCard soon() {
        kit.advance(Duration.ofSeconds(5));
        return chat().taskCard();
    }

    private List<LeftCard> left() {
        kit.settle();
        return LeftCard.in(kit.events().stream().map(AuditEvent::toMap));
    }

    @Test
    void itIsHeldForThreeSecondsAndNeedsProgress() {
        ApprovalRun quick = open(kit.approvals(), "quick");
        ApprovalRun slow = open(kit.approvals(), "slow");
        open(kit.approvals(), "silent").progress(" ");
        quick.progress("one");
        slow.progress("two");
        kit.advance(HOLD.minusMillis(1));
        assertThat(chat().taskCards()).isEmpty();

        quick.close();
        kit.advance(Duration.ofMillis(1));
        assertThat(chat().taskCard().progress()).isEqualTo("two");

        kit.advance(Duration.ofHours(1));
        assertThat(chat().taskHistory()).hasSize(1);
        assertThat(chat().cards()).isEmpty();
        assertThat(chat().notifications()).isEmpty();
    }

    @Test
    void itFollowsTheRunAndCountsCallsWhetherOrNotTheyWereAsked() {
        ApprovalRun run = working("r");
        run.recordUnasked(Scenario.request("read"), true, "allowed by the policy");
        run.recordUnasked(Scenario.request("fetch"), false, "denied by the policy");
        run.ask(Scenario.request("1"));
        assertThat(soon().state()).isEqualTo(State.WAITING);

        chat().card("1").approve("alice");
        run.ask(Scenario.request("1"));
        assertThat(soon().state()).isEqualTo(State.WORKING);
        run.ask(Scenario.request("skipped"));
        chat().awaitPending("skipped").approve("alice");
        run.report("skipped", Execution.skipped("no need"));
        run.ask(Scenario.request("rejected"));
        chat().awaitPending("rejected").reject("alice");
        run.ask(Scenario.request("withdrawn"));
        run.close();
        run.progress("too late");

        SeenTaskCard end = soon();
        assertThat(List.of(end.face().ran(), end.face().refused())).containsExactly(2, 2);
        assertThat(end.state()).isEqualTo(State.ENDED);
        assertThat(end.progress()).isEqualTo("Reading the logs");
        assertThat(end.hasButtons()).isFalse();
        assertThat(left()).isEmpty();
    }

    @Test
    void aTestsWaitPassesTheHold() {
        open(kit.approvals(), "r").progress("Reading the logs");
        kit.settle();

        assertThat(chat().taskCard().hasButtons()).isTrue();
    }

    @Test
    void onlyTheNewestProgressWaits() {
        ApprovalRun run = working("r");
        try (Barrier held = kit.messenger().block(Extra.TASK_CARDS)) {
            run.progress("first");
            held.awaitEntered();
            for (int step = 1; step <= 1_000; step++) {
                run.progress("step " + step);
            }
        }
        soon();

        assertThat(chat().taskHistory())
                .extracting(SeenTaskCard::progress)
                .containsExactly("Reading the logs", "first", "step 1000");
    }

    @Test
    void progressIsOneMaskedLineOfBoundedLength() {
        ApprovalRun run = working("r");
        run.progress("Running\n\n" + SECRET + "\n\u202E" + "x".repeat(1_000_000));

        assertThat(soon().progress())
                .startsWith("Running export DB_PASSWORD=")
                .doesNotContain("c0rrect", "\n", "\u202E")
                .hasSizeLessThan(220);
    }

    @Test
    void aHostMaySwitchMaskingOff() {
        kit.withEngine(engine -> engine.maskReplies(false));
        open(kit.approvals(), "r").progress(SECRET);

        assertThat(soon().progress()).isEqualTo(SECRET);
    }

    @Test
    void progressThatTheMaskerOrThePlatformRefusesIsLeftOutUntilThereIsMore() {
        kit.withEngine(engine -> engine.masker(text -> text.equals("boom") ? null : text));
        kit.messenger().refuseText("forbidden");
        ApprovalRun run = open(kit.approvals(), "r");
        for (String refused : List.of("boom", "forbidden")) {
            run.progress(refused);
            assertThat(soon().progress()).isEmpty();
            run.progress("fine");
            assertThat(soon().progress()).isEqualTo("fine");
        }
        kit.messenger().refuseText("rita");
        run.stop(Operator.of("rita"));

        assertThat(soon().state()).isEqualTo(State.STOPPED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rita", "alice"})
    void stopEndsItsOwnRunForTheRequesterOrAnApprover(String person) {
        ApprovalRun other = working("other");
        ApprovalRun run = working("r");
        var outcome = run.ask(Scenario.request("1"));
        SeenTaskCard card = chat().taskCard();

        assertThat(card.stop("mallory").reason()).contains(Reason.NOT_APPROVER);
        assertThat(kit.awaitEvent(AuditEvent.StopRefused.class).toMap()).containsEntry("operator", List.of("mallory"));
        assertThat(card.stop(person).isAccepted()).isTrue();
        assertThat(card.stop(person).reason()).contains(Reason.RUN_ENDED);

        assertThat(kit.await(outcome).cause()).isEqualTo(Cause.STOPPED);
        assertThat(run.stoppedBy()).contains(Operator.of(person));
        assertThat(soon().face().stoppedBy()).containsExactly(person);
        assertThat(other.isOpen()).isTrue();
        ApprovalRun sameKey = working("r");
        assertThat(card.stop(person).isAccepted()).isFalse();
        assertThat(sameKey.isOpen()).isTrue();
    }

    @Test
    void aTicketCountsOnlyForItsOwnButtonOnItsOwnCard() {
        ApprovalRun run = working("r");
        var outcome = run.ask(Scenario.request("1"));
        SeenCard request = chat().awaitPending();
        SeenTaskCard task = chat().taskCard();
        String ticket = task.face().ticket().orElseThrow();
        Operator alice = Operator.of("alice");

        assertThat(List.of(
                        Click.of(request.ticket(), task.cardId(), alice, new Click.Stop()),
                        Click.of(ticket, request.cardId(), alice, new Click.Stop()),
                        Click.of(ticket, request.cardId(), alice, Decision.ALLOW_ONCE),
                        Click.of(ticket, null, alice, Decision.ALLOW_ONCE)))
                .noneMatch(click -> kit.approvals().click(click).isAccepted());
        assertThat(run.isOpen()).isTrue();
        assertThat(outcome).isNotDone();
    }

    @Test
    void typedCommandsWorkUnderIt() {
        ApprovalRun run = working("r");
        var outcome = run.ask(Scenario.request("1"));

        chat().taskCard().reply("alice", "approve " + chat().awaitPending().code());
        assertThat(kit.await(outcome).isApproved()).isTrue();
        chat().taskCard().reply("alice", "stop");
        assertThat(soon().state()).isEqualTo(State.STOPPED);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void itsFailureNeitherEndsNorDelaysARequest(Kind kind) {
        ApprovalRun run = working("r");
        run.ask(Scenario.request("1"));
        SeenCard card = chat().awaitPending();
        soon();
        kit.messenger().failNext(Extra.TASK_CARDS, kind);
        run.progress("more");
        kit.advance(Duration.ZERO);
        assertThat(run.snapshot().lastError()).isEmpty();
        run.cancel("1");
        run.ask(Scenario.request("2"));
        kit.advance(Duration.ZERO);

        assertThat(kit.events(AuditEvent.WriteFailed.class)).hasSize(1);
        assertThat(chat().card(card.requestId()).hasButtons()).isFalse();
        assertThat(chat().card("2").approve("alice").isAccepted()).isTrue();
    }

    @Test
    void itsEndOutlastsAnOutageAndALostSend() {
        kit.messenger().loseNextReply(Extra.TASK_CARDS);
        ApprovalRun run = working("r");
        kit.messenger().down();
        run.close();
        kit.advance(Duration.ofMinutes(5));
        kit.messenger().up();
        kit.advance(Duration.ofMinutes(2));

        assertThat(chat().taskCards()).extracting(SeenTaskCard::state).containsExactly(State.ENDED);
        assertThat(left()).isEmpty();
        assertThat(kit.approvals().stats().closingRuns()).isZero();
    }

    @Test
    void aShutdownEndsIt() {
        working("r");
        kit.approvals().close();

        assertThat(chat().taskCard().state()).isEqualTo(State.INTERRUPTED);
    }

    @Test
    void aLaterProcessEndsThoseThatWereLeft() {
        working("open");
        ApprovalRun closed = working("closed");
        ApprovalRun stopped = working("stopped");
        try (Barrier first = kit.messenger().block(Extra.TASK_CARDS);
                Barrier second = kit.messenger().block(Extra.TASK_CARDS)) {
            closed.close();
            stopped.stop(Operator.of("rita"));
            first.awaitEntered();
            second.awaitEntered();
            List<LeftCard> left = LeftCard.in(kit.events().stream().map(AuditEvent::toMap));
            assertThat(left).extracting(LeftCard::hasEnded).containsExactly(false, true, true);
            assertThat(kit.await(kit.approvals().endLeftCard(left.get(0)))).isEqualTo(LeftCard.Result.LIVE);

            Approvals later = kit.newEngine();
            left.forEach(card -> assertThat(kit.await(later.endLeftCard(card))).isEqualTo(LeftCard.Result.ENDED));

            assertThat(chat().taskCards())
                    .extracting(card ->
                            card.origin() + " " + card.state() + card.face().stoppedBy())
                    .containsExactly("open INTERRUPTED[]", "closed ENDED[]", "stopped STOPPED[rita]");
            assertThat(LeftCard.in(kit.events().stream().map(AuditEvent::toMap)))
                    .isEmpty();
        }
    }

    @Test
    void aMessengerMustOptIn() {
        kit.messenger().limitExtrasTo(Extra.REPLIES);
        working("r").close();
        kit.advance(Duration.ofMinutes(1));

        assertThat(chat().taskHistory()).isEmpty();
    }
}
