package io.github.approvalfsm.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.Resolution;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.SeenCard;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

class RunEndScenarioTest extends Scenario {
    @RepeatedTest(REPEATS)
    void anOldRunTouchesNothingOfItsReopenedKey() {
        oldRunTouchesNothing(kit.approvals(), ClickResult.Reason.RUN_ENDED);
    }

    @RepeatedTest(REPEATS)
    void anOldRunTouchesNothingOfAnotherEngine() {
        oldRunTouchesNothing(kit.newEngine(), ClickResult.Reason.OTHER_INSTANCE);
    }

    private void oldRunTouchesNothing(Approvals next, ClickResult.Reason oldClick) {
        ApprovalRun old = open();
        old.ask(request("1"));
        SeenCard oldCard = chat().awaitPending("1");
        Barrier oldReply = kit.gateway().block();
        Barrier oldWrite = kit.messenger().blockUpdateResolved();
        oldCard.approve("alice");
        oldWrite.awaitEntered();
        old.close();

        ApprovalRun fresh = next.open("run", "new chat", Approvers.of("alice"));
        var outcome = fresh.ask(request("1"));
        SeenCard newCard = kit.chat("new chat").awaitPending("1");
        ClickResult stale = next.click(oldCard.toClick(Operator.of("alice"), Decision.ALLOW_ONCE));
        assertThat(stale.reason()).contains(oldClick);
        stale.instance()
                .ifPresent(owner -> assertThat(owner).isEqualTo(kit.approvals().instanceId()));
        try (Barrier newReply = kit.gateway().block()) {
            assertThat(newCard.approve("alice").isAccepted()).isTrue();
            newReply.awaitEntered();
            RunSnapshot before = fresh.snapshot();
            oldReply.release();
            oldWrite.release();
            old.close();
            assertThat(fresh.snapshot()).isEqualTo(before);
            assertThat(outcome).isNotDone();
        }
        assertThat(kit.await(outcome).isApproved()).isTrue();
        assertThat(next.find("run")).containsSame(fresh);
        assertThat(kit.gateway().calls()).extracting(Resolution::idempotencyKey).doesNotHaveDuplicates();
    }

    @RepeatedTest(REPEATS)
    void closingArchivesWhatIsQueuedShownAndResolving() {
        ApprovalRun busy = open();
        var resolving = busy.ask(request("resolving"));
        var queued = busy.ask(request("queued"));
        ApprovalRun calm = kit.approvals().open("calm", "calm chat", Approvers.of("alice"));
        var shown = calm.ask(request("shown"));
        SeenCard card = kit.chat("calm chat").awaitPending("shown");
        try (Barrier held = kit.gateway().block()) {
            chat().awaitPending("resolving").approve("alice");
            held.awaitEntered();
            busy.close();
            calm.close();
        }
        assertThat(List.of(busy.stateOf("resolving"), busy.stateOf("queued"), calm.stateOf("shown")))
                .containsOnly(Optional.of(RequestState.ARCHIVED));
        assertThat(card.approve("alice").reason()).contains(ClickResult.Reason.RUN_ENDED);
        kit.settle();

        assertThat(List.of(resolving, queued, shown))
                .extracting(future -> kit.await(future).kind())
                .containsExactly(Outcome.Kind.UNCONFIRMED, Outcome.Kind.RUN_ENDED, Outcome.Kind.RUN_ENDED);
        assertThat(heard()).containsExactly("resolving ALLOW_ONCE");
        assertThat(List.of(chat().card(), kit.chat("calm chat").card())).noneMatch(SeenCard::hasButtons);
        assertThat(kit.approvals().stats().openRuns() + kit.approvals().stats().closingRuns())
                .isZero();
        assertThat(kit.approvals()
                        .click(Click.onCard(card.cardId(), "shown", Operator.of("alice"), Decision.REJECT))
                        .reason())
                .contains(ClickResult.Reason.UNKNOWN_RUN);
    }

    @Test
    void neitherTheEngineNorAKeptFutureHoldsAnEndedRun() {
        WeakReference<ApprovalRun> run = new WeakReference<>(open());
        var kept = run.get().ask(request("1"));
        chat().awaitPending("1").approve("alice");
        run.get().close();
        kit.settle();
        await().until(() -> {
            System.gc();
            return run.get() == null;
        });
        assertThat(kept).isDone();
    }

    @RepeatedTest(REPEATS)
    void aCardWhoseRunClosedDuringItsSendStillLosesItsButtons() {
        ApprovalRun run = open();
        try (Barrier held = kit.messenger().blockSend()) {
            run.ask(request("1"));
            held.awaitEntered();
            run.close();
            kit.settle();
        }
        kit.settle();
        assertThat(chat().history()).extracting(SeenCard::hasButtons).containsExactly(true, false);
    }

    @Test
    void closingTheEngineRejectsWhatIsPendingAndWaitsForTheCard() {
        var outcome = open().ask(request("1"));
        chat().awaitPending("1");
        kit.gateway().failNext();

        kit.approvals().close();

        assertThat(kit.await(outcome).kind()).isEqualTo(Outcome.Kind.CANCELLED);
        assertThat(kit.gateway().applied()).extracting(Resolution::cause).containsExactly(Cause.SHUTDOWN);
        assertThat(chat().card().hasButtons()).isFalse();
        assertThat(kit.approvals().stats().closingRuns()).isZero();
    }

    @Test
    void closingTheEngineInAnOutageWaitsOnlyItsBound() {
        open().ask(request("1"));
        chat().awaitPending("1");
        kit.messenger().down();
        kit.gateway().down();
        Instant start = kit.scheduler().now();

        kit.approvals().close();

        assertThat(Duration.between(start, kit.scheduler().now())).isEqualTo(Timing.SHUTDOWN_WAIT.byDefault());
        assertThat(kit.approvals().stats().abandonedDeliveries()).isEqualTo(2);
    }
}
