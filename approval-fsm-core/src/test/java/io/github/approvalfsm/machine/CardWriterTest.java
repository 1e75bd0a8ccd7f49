package io.github.approvalfsm.machine;

import static io.github.approvalfsm.machine.DefaultTimes.CLICK_PAUSE;
import static io.github.approvalfsm.machine.DefaultTimes.CLICK_REPAINT;
import static io.github.approvalfsm.machine.DefaultTimes.FAILURE_REPAINT;
import static io.github.approvalfsm.machine.DefaultTimes.LONGEST_BACKOFF;
import static io.github.approvalfsm.machine.DefaultTimes.SHORTEST_BACKOFF;
import static io.github.approvalfsm.machine.DefaultTimes.WRITE_SPACING;
import static io.github.approvalfsm.machine.DefaultTimes.WRITE_TIMEOUT;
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
import io.github.approvalfsm.spi.Scheduler;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class CardWriterTest {
    private static final long CLICKED_AT = 1_000;

    private final Driver run = Driver.local();

    @Test
    void oneApprovalTakesThreeWritesWheneverItsRunCloses() {
        for (int closeAfter : List.of(0, 60_000)) {
            Driver one = Driver.local().show("1").advance(CLICKED_AT);
            one.allow("1", "alice");
            if (closeAfter > 0) {
                one.settle().advance(closeAfter);
            }
            one.close();
            assertThat(one.settle().timeline())
                    .containsExactly(
                            "0 1 buttons",
                            (CLICKED_AT + CLICK_PAUSE) + " 1 APPROVED",
                            (CLICKED_AT + CLICK_REPAINT) + " 1 APPROVED");
            assertThat(one.machine.isReleased()).isTrue();
        }
    }

    @Test
    void oneWriteIsInFlightAndTheNextSkipsToTheNewestState() {
        run.ask("1", "2", "3").advance(100).land();
        assertThat(run.count(Effect.Notice.STALE_RESULT)).isOne();
        assertThat(run.snapshot().lastRenderedVersion()).isZero();
        assertThat(run.snapshot().cardId()).contains(Driver.CARD);
        assertThat(run.settle().writeTimes).containsExactly(0L, WRITE_SPACING);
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
        run.ask("1").loseResult().cancel("1");
        assertThat(run.last.alarm().purpose()).isEqualTo(Scheduler.Purpose.RETRY);
        assertThat(run.snapshot().lastError()).contains("platform said no");
        run.settle();
        assertThat(run.writes).extracting(Write::cardId).containsExactly(null, null, Driver.CARD, Driver.CARD);
        assertThat(run.writes.get(1).idempotencyKey())
                .isEqualTo(run.writes.get(0).idempotencyKey());
        assertThat(run.writeTimes.get(1)).isBetween(WRITE_SPACING, 2 * SHORTEST_BACKOFF);
        assertThat(run.writeTimes.get(3)).isEqualTo(FAILURE_REPAINT);
        assertThat(run.result().kind()).isEqualTo(Outcome.Kind.CANCELLED);
        assertThat(run.snapshot().lastError()).isEmpty();
    }

    @Test
    void theCardIdOfATimedOutSendIsKept() {
        Write send = run.ask("1").write();
        assertThat(run.last.alarm().purpose()).isEqualTo(Scheduler.Purpose.TIMEOUT);
        assertThat(run.untilWriteTimesOut().time).isEqualTo(WRITE_TIMEOUT);
        assertThat(run.machine.stillWants(send)).isFalse();
        assertThat(run.landLate(send).untilNextWrite().write().cardId()).isEqualTo(Driver.CARD);
    }

    @Test
    void aTimedOutWriteThatReportsLateIsPaintedOverEvenIfANewerOneIsInFlight() {
        Write old = run.show("1").ask("2").untilNextWrite().write();
        run.untilWriteTimesOut()
                .ask("3")
                .untilNextWrite()
                .advance(1)
                .landLate(old)
                .land();
        int before = run.writes.size();
        assertThat(run.advance(WRITE_SPACING).writes).hasSize(before + 1);
        assertThat(run.view().waiting()).isEqualTo(2);
    }

    @Test
    void aTimedOutWritesLateFailureEndsNothingButIsPaintedOver() {
        Write old = run.show("1").ask("2").untilNextWrite().write();
        run.untilWriteTimesOut()
                .settle()
                .advance(60_000)
                .take(run.machine.writeEnded(run.now(), old, new WriteResult.Unknown("late")));
        assertThat(run.outcomes).isEmpty();
        assertThat(run.wakesIn()).isEqualTo(FAILURE_REPAINT);
        assertThat(run.count(Effect.Notice.STALE_RESULT)).isOne();
    }

    @Test
    void backoffGrowsResetsAndYieldsToThePlatformsWait() {
        run.show("1").ask("2").untilNextWrite();
        for (int i = 0; i < 5; i++) {
            run.loseResult().untilNextWrite();
        }
        assertThat(run.loseResult().wakesIn()).isBetween(LONGEST_BACKOFF / 2, LONGEST_BACKOFF);
        run.settle().ask("3").untilNextWrite();
        assertThat(run.loseResult().wakesIn()).isBetween(WRITE_SPACING, 2 * SHORTEST_BACKOFF);
        long platformsWait = 42_000;
        run.untilNextWrite().rateLimit(platformsWait);
        assertThat(run.ask("4").wakesIn()).isEqualTo(platformsWait);
    }

    @Test
    void refusedClicksRepaintTwiceWithoutHoldingOtherWritesAndCoalesce() {
        run.show("1").advance(CLICKED_AT).clickAs("mallory");
        long askedAt = run.advance(100).ask("2").time;
        long clickedAgainAt = run.land().advance(200).time;
        run.clickAs("mallory");
        assertThat(run.settle().writeTimes)
                .containsExactly(
                        0L,
                        askedAt,
                        CLICKED_AT + CLICK_PAUSE,
                        clickedAgainAt + CLICK_PAUSE,
                        clickedAgainAt + CLICK_REPAINT);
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
        assertThat(remote.untilNextWrite().view().face())
                .isEqualTo(new CardView.Confirming(Decision.ALLOW_ONCE, List.of("alice")));
        assertThat(remote.view().waiting()).isOne();
    }

    @Test
    void aRefusedTypedCommandCostsNoWriteAndAnAcceptedOneCostsOne() {
        run.show("1").advance(CLICKED_AT);
        run.allow("1", "mallory");
        assertThat(run.settle().writes).hasSize(1);
        run.type("1");
        assertThat(run.settle().timeline()).containsExactly("0 1 buttons", CLICKED_AT + " 1 APPROVED");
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
        assertThat(run.wakesIn()).as("the write's timeout").isEqualTo(WRITE_TIMEOUT);
        run.land().advance(WRITE_SPACING).cancel("1");
        assertThat(run.turns.values()).extracting(TurnWanted::urgency).containsExactly(Urgency.CHANGE, Urgency.AWAITED);
        run.cancel("2");
        assertThat(run.turns).containsOnlyKeys(1);
    }

    @Test
    void theWriteThatShowsADecisionIsAwaitedAndItsRepaintIsNot() {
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
