package io.github.approvalfsm.machine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.machine.card.TurnWanted;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class CardWriterTest {
    private final Driver run = Driver.local();

    @Test
    void oneApprovalTakesThreeWritesWheneverItsRunCloses() {
        for (int closeAfter : List.of(0, 60_000)) {
            Driver one = Driver.local().show("1").advance(1_000);
            one.allow("1", "alice");
            if (closeAfter > 0) {
                one.settle().advance(closeAfter);
            }
            one.close();
            assertThat(one.settle().timeline()).containsExactly("0 1 buttons", "1500 1 APPROVED", "5000 1 APPROVED");
            assertThat(one.machine.isReleased()).isTrue();
        }
    }

    @Test
    void oneWriteIsInFlightAndTheNextSkipsToTheNewestState() {
        run.ask("1", "2", "3").advance(100).land();
        assertThat(run.count(Effect.Notice.STALE_RESULT)).isOne();
        assertThat(run.snapshot().lastRenderedVersion()).isZero();
        assertThat(run.snapshot().cardId()).contains(Driver.CARD);
        assertThat(run.settle().writeTimes).containsExactly(0L, 250L);
        assertThat(run.view().waiting()).isEqualTo(2);
        assertThat(run.count(Effect.Notice.STALE_RESULT)).isOne();
        assertThat(run.snapshot().lastDeliveryAt())
                .contains(Instant.ofEpochMilli(run.now().wall()));
    }

    @Test
    void aViewThatTheCardShowsIsNotWrittenAgain() {
        run.show("1").setApprovers(Approvers.of("alice", "bob"));
        assertThat(run.settle().writes).hasSize(1);
    }

    @Test
    void aSendThatMayHaveLandedIsRetriedUnderItsKeyAndThenUpdated() {
        run.ask("1").fail(MessengerException.Kind.TRANSIENT).cancel("1");
        assertThat(run.last.alarm().purpose()).isEqualTo(Scheduler.Purpose.RETRY);
        assertThat(run.snapshot().lastError()).contains("platform said no");
        run.settle();
        assertThat(run.writes).extracting(Write::cardId).containsExactly(null, null, Driver.CARD, Driver.CARD);
        assertThat(run.writes.get(1).idempotencyKey())
                .isEqualTo(run.writes.get(0).idempotencyKey());
        assertThat(run.writeTimes.get(1)).isBetween(250L, 400L);
        assertThat(run.writeTimes.get(3)).isEqualTo(30_000);
        assertThat(run.result().kind()).isEqualTo(Outcome.Kind.CANCELLED);
        assertThat(run.snapshot().lastError()).isEmpty();
    }

    @Test
    void theCardIdOfATimedOutSendIsKept() {
        Write send = run.ask("1").write();
        assertThat(run.last.alarm().purpose()).isEqualTo(Scheduler.Purpose.TIMEOUT);
        assertThat(run.wake().time).isEqualTo(10_000);
        assertThat(run.machine.stillWants(send)).isFalse();
        assertThat(run.land(send).wake().write().cardId()).isEqualTo(Driver.CARD);
    }

    @Test
    void aTimedOutWriteThatReportsLateIsPaintedOverEvenIfANewerOneIsInFlight() {
        Write old = run.show("1").ask("2").wake().write();
        run.wake().ask("3").wake().advance(1).land(old).land();
        int before = run.writes.size();
        assertThat(run.advance(250).writes).hasSize(before + 1);
        assertThat(run.view().waiting()).isEqualTo(2);
    }

    @Test
    void aTimedOutWritesLateFailureEndsNothingButIsPaintedOver() {
        Write old = run.show("1").ask("2").wake().write();
        run.wake()
                .settle()
                .advance(60_000)
                .take(run.machine.writeEnded(run.now(), old, new WriteResult.Unknown("late")));
        assertThat(run.outcomes).isEmpty();
        assertThat(run.wakesIn()).isEqualTo(30_000);
        assertThat(run.count(Effect.Notice.STALE_RESULT)).isOne();
    }

    @Test
    void backoffGrowsResetsAndYieldsToThePlatformsWait() {
        run.show("1").ask("2").wake();
        for (int i = 0; i < 5; i++) {
            run.fail(MessengerException.Kind.TRANSIENT).wake();
        }
        assertThat(run.fail(MessengerException.Kind.TRANSIENT).wakesIn()).isBetween(5_000L, 10_000L);
        run.settle().ask("3").wake();
        assertThat(run.fail(MessengerException.Kind.TRANSIENT).wakesIn()).isBetween(250L, 400L);
        run.wake().rateLimit(42_000);
        assertThat(run.ask("4").wakesIn()).isEqualTo(42_000);
    }

    @Test
    void refusedClicksRepaintTwiceWithoutHoldingOtherWritesAndCoalesce() {
        run.show("1").advance(1_000).clickAs("mallory");
        run.advance(100).ask("2").land().advance(200).clickAs("mallory");
        assertThat(run.settle().writeTimes).containsExactly(0L, 1_100L, 1_500L, 1_800L, 5_300L);
    }

    @Test
    void aClickOnAnotherCardRepaintsNothing() {
        run.show("1")
                .press(new Submission(null, "1", "card-9", Operator.of("alice"), Decision.REJECT, Comment.NONE, null));
        assertThat(run.settle().writes).hasSize(1);
    }

    @Test
    void aDecisionThatAwaitsTheGatewayIsShownAsSuch() {
        Driver remote = Driver.remote().show("1", "2");
        remote.clickAllow();
        assertThat(remote.wake().view().face())
                .isEqualTo(new CardView.Confirming(Decision.ALLOW_ONCE, List.of("alice")));
        assertThat(remote.view().waiting()).isOne();
    }

    @Test
    void aRefusedTypedCommandCostsNoWriteAndAnAcceptedOneCostsOne() {
        run.show("1").advance(1_000).type("1", 5_000);
        run.allow("1", "mallory");
        assertThat(run.settle().writes).hasSize(1);
        run.type("1", 0);
        assertThat(run.settle().timeline()).containsExactly("0 1 buttons", "1000 1 APPROVED");
    }

    @Test
    void requestsThatAGrantCoversCostNoWrite() {
        run.ask(Driver.request("1").grantScope("s"));
        run.land().click(run.write(), "alice", Decision.ALLOW_FOR_RUN);
        int before = run.settle().writes.size();
        for (int i = 0; i < 100; i++) {
            assertThat(run.ask(Driver.request("g" + i).grantScope("s"))).isFalse();
            assertThat(run.report("g" + i, Execution.succeeded())).isTrue();
        }
        assertThat(run.settle().writes).hasSize(before);
    }

    @Test
    void aCardIsDrawnWhenItsTurnComesAndNotAtAllOnceItsRequestHasEnded() {
        run.grantsTurns = false;
        run.ask("1", "2").advance(60_000).grant(1);
        assertThat(run.view().waiting()).isOne();
        assertThat(run.wakesIn()).as("the write's timeout").isEqualTo(10_000);
        run.land().advance(250).cancel("1");
        assertThat(run.turns.values()).extracting(TurnWanted::urgency).containsExactly(Urgency.CHANGE, Urgency.AWAITED);
        run.cancel("2");
        assertThat(run.turns).containsOnlyKeys(1);
    }

    @Test
    void theAnswerToAClickIsAwaitedAndItsRepaintIsNot() {
        run.show("1").clickAllow();
        run.grantsTurns = false;
        assertThat(run.wake().turns.get(1).urgency()).isEqualTo(Urgency.AWAITED);
        assertThat(run.grant(1).land().wake().turns.get(1).urgency()).isEqualTo(Urgency.BACKGROUND);
    }

    @Test
    void buttonsThatWaitedForAThreadAreNotSentOnceTheirRequestHasEnded() {
        Write send = run.ask("1").write();
        run.cancel("1");
        assertThat(run.machine.stillWants(send)).isFalse();
        run.take(run.machine.writeSkipped(run.now(), send));
        assertThat(run.settle().writes).hasSize(1);
        assertThat(run.last.alarm().isSet()).isFalse();
    }
}
