package io.github.approvalfsm.machine;

import static io.github.approvalfsm.machine.DefaultTimes.CLICK_PAUSE;
import static io.github.approvalfsm.machine.DefaultTimes.CLICK_REPAINT;
import static io.github.approvalfsm.machine.DefaultTimes.LONGEST_BACKOFF;
import static io.github.approvalfsm.machine.DefaultTimes.PERMANENT_FAILURE_GIVE_UP;
import static io.github.approvalfsm.machine.DefaultTimes.PERMANENT_FAILURE_PROBE;
import static io.github.approvalfsm.machine.DefaultTimes.SHORTEST_BACKOFF;
import static io.github.approvalfsm.machine.DefaultTimes.WRITE_SPACING;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Scheduler;
import org.junit.jupiter.api.Test;

class WriteFailureTest {
    private static final long PLATFORMS_WAIT = 1_000;
    private static final MessengerException.Kind GONE = MessengerException.Kind.CARD_GONE;
    private static final MessengerException.Kind REFUSED = MessengerException.Kind.CONTENT_REFUSED;
    private static final MessengerException.Kind PERMANENT = MessengerException.Kind.PERMANENT;

    private final Driver run = Driver.remote();

    @Test
    void aCardThatIsGoneIsReplacedOnlyIfSomethingIsPending() {
        run.show("1").ask("2").untilNextWrite().fail(GONE).settle();
        assertThat(run.writes).extracting(Write::cardId).containsExactly(null, Driver.CARD, null);
        run.decidedElsewhere("2", Decision.REJECT);
        run.decidedElsewhere("1", Decision.REJECT);
        assertThat(run.untilNextWrite().fail(GONE).last.alarm().at()).isEqualTo(Moment.NEVER);
        assertThat(run.snapshot().cardId().orElse(null)).isNull();
    }

    @Test
    void aNewCardDoesNotInheritTheOldOnesBackoff() {
        run.show("1").ask("2");
        for (int i = 0; i < 4; i++) {
            run.untilNextWrite().loseResult();
        }
        run.untilNextWrite().fail(GONE).loseResult();
        assertThat(run.wakesIn()).isBetween(WRITE_SPACING, 2 * SHORTEST_BACKOFF);
    }

    @Test
    void aLateResultOfTheOldCardLeavesTheNewOneAlone() {
        Write old = run.show("1").ask("2").untilNextWrite().write();
        run.untilWriteTimesOut().untilNextWrite().fail(GONE).landLate(old);
        assertThat(run.snapshot().cardId().orElse(null)).isNull();
    }

    @Test
    void aSendThatReportsTheCardGoneBacksOffUnderTheSameKey() {
        run.ask("1").fail(GONE).untilNextWrite().fail(GONE);
        assertThat(run.wakesIn()).isBetween(2 * SHORTEST_BACKOFF, 4 * SHORTEST_BACKOFF);
        assertThat(run.untilNextWrite().writes).extracting(Write::writer).containsOnly(1);
    }

    @Test
    void aRequestThatIsRefusedAloneLeavesANoticeAndTheOthersGoOn() {
        run.ask("bad", "good").fail(REFUSED);
        assertThat(run.outcomes).extracting(Outcome::kind).containsExactly(Outcome.Kind.UNDELIVERABLE);
        assertThat(run.call().resolution().cause()).isEqualTo(Cause.UNDELIVERABLE);
        run.reply(Gateway.Reply.ACCEPTED);

        CardView notice = run.settle().cards().get(0);
        assertThat(notice.requestId()).isEqualTo("bad");
        assertThat(notice.text()).isEmpty();
        assertThat(notice.ticket()).isEmpty();
        assertThat(run.cards().get(1).ticket()).isPresent();
    }

    @Test
    void aRefusalIsBlamedOnTheRequestThatWasWrittenNotOnTheNext() {
        Write bad = run.ask("bad", "good").write();
        run.cancel("bad");
        run.take(run.machine.writeEnded(run.now(), bad, Driver.refusal(REFUSED, "no")));
        assertThat(run.settle().view().requestId()).isEqualTo("good");
        assertThat(run.outcomes).hasSize(1);
    }

    @Test
    void aFaceWithoutButtonsGoesWithoutItsCommentThenBareAndIsThenGivenUp() {
        Driver local = Driver.local().show("1");
        local.press("1", Operator.of("alice"), Decision.REJECT, "mail me");
        assertThat(local.untilNextWrite().result().comment().kept()).isEqualTo("mail me");
        assertThat(local.fail(REFUSED).untilNextWrite().result().comment().isEmpty())
                .isTrue();
        assertThat(local.view().text()).isPresent();
        assertThat(local.result().by()).containsExactly("alice");
        assertThat(local.fail(REFUSED).untilNextWrite().view().text()).isEmpty();
        assertThat(local.view().requestId()).isEmpty();
        assertThat(local.result().by()).isEmpty();
        for (int minute = 0; minute < 5; minute++) {
            assertThat(local.fail(REFUSED).wakesIn()).isEqualTo(PERMANENT_FAILURE_PROBE);
            local.untilNextWrite();
        }
        assertThat(local.fail(REFUSED).count(Effect.Notice.CARD_GIVEN_UP)).isOne();
        assertThat(local.last.alarm().isSet()).isFalse();
    }

    @Test
    void noFailureOfTheMessengerEndsAResolvingRequest() {
        for (MessengerException.Kind kind : MessengerException.Kind.values()) {
            Driver one = Driver.remote().show("1");
            one.allow("1", "alice");
            for (int i = 0; i < 4 && one.last.alarm().purpose() != Scheduler.Purpose.TIMEOUT; i++) {
                one.untilNextWrite().fail(kind);
            }
            assertThat(one.events(AuditEvent.WriteFailed.class)).isNotEmpty();
            one.reply(Gateway.Reply.ACCEPTED);
            assertThat(one.outcome("1").isApproved()).isTrue();
        }
    }

    @Test
    void aPermanentFailureOfTheFirstSendEndsAllAndLeavesNothingToRetry() {
        Driver local = Driver.local().ask("1", "2").fail(PERMANENT);
        assertThat(local.outcomes).extracting(Outcome::reason).containsExactly("platform said no", "platform said no");
        assertThat(local.last.alarm().at()).isEqualTo(Moment.NEVER);
        assertThat(local.ask("3").view().requestId()).isEqualTo("3");
    }

    @Test
    void aCardThatWasGivenUpIsReplacedForTheNextRequest() {
        Driver local = Driver.local().show("1").ask("2").untilNextWrite();
        while (local.fail(PERMANENT).last.alarm().at() != Moment.NEVER) {
            local.untilNextWrite();
        }
        assertThat(local.advance(1_000).ask("3").snapshot().cardId().orElse(null))
                .isNull();
        assertThat(local.settle().view().requestId()).isEqualTo("3");
    }

    @Test
    void afterAPermanentFailureTheButtonsAreTriedForFiveMinutesAndAgainAfterAClick() {
        Driver local = Driver.local().show("1").ask("2").untilNextWrite();
        long firstFailure = local.time;
        while (local.fail(PERMANENT).last.alarm().at() != Moment.NEVER) {
            local.untilNextWrite();
        }
        assertThat(local.time - firstFailure)
                .isBetween(PERMANENT_FAILURE_GIVE_UP, PERMANENT_FAILURE_GIVE_UP + LONGEST_BACKOFF);
        assertThat(local.writes).hasSize(7);
        assertThat(local.count(Effect.Notice.CARD_GIVEN_UP)).isOne();
        assertThat(local.machine.isDelivered()).isTrue();

        local.clickAllow();
        local.untilNextWrite().fail(PERMANENT).settle();
        assertThat(local.snapshot().lastRenderedVersion())
                .isEqualTo(local.snapshot().version());
        assertThat(local.result().kind()).isEqualTo(Outcome.Kind.UNDELIVERABLE);
    }

    @Test
    void aRefusedUpdateIsRetriedButBooksNoRepaint() {
        run.show("1").ask("2").untilNextWrite().rateLimit(PLATFORMS_WAIT).settle();
        assertThat(run.writeTimes).containsExactly(0L, WRITE_SPACING, WRITE_SPACING + PLATFORMS_WAIT);
    }

    @Test
    void aRefusedRepaintIsStillMade() {
        long clickedAt = 1_000;
        run.show("1").advance(clickedAt).clickAs("mallory");
        run.untilNextWrite().land().untilNextWrite().rateLimit(PLATFORMS_WAIT).settle();
        assertThat(run.writeTimes)
                .containsExactly(
                        0L,
                        clickedAt + CLICK_PAUSE,
                        clickedAt + CLICK_REPAINT,
                        clickedAt + CLICK_REPAINT + PLATFORMS_WAIT);
    }

    @Test
    void aRefusedSendIsNotMadeOnceItsRequestHasEnded() {
        Driver local = Driver.local().ask("1").rateLimit(1_000);
        local.cancel("1");
        assertThat(local.settle().writes).hasSize(1);
    }

    @Test
    void aSendStaysUnknownThoughALaterAttemptIsRefused() {
        Driver local = Driver.local().ask("1").loseResult().untilNextWrite().rateLimit(1_000);
        local.cancel("1");
        assertThat(local.settle().result().kind()).isEqualTo(Outcome.Kind.CANCELLED);
    }

    @Test
    void theFailureOfAReplacedCardEndsNoRequest() {
        Driver local = Driver.local().show("1", "2");
        local.advance(1_000).cancel("1");
        local.take(local.machine.writeEnded(local.now(), local.inFlight.get(1), Driver.refusal(PERMANENT, "no")));
        assertThat(local.settle().clickAllow().isAccepted()).isTrue();
        assertThat(local.outcome("2").isApproved()).isTrue();
    }

    @Test
    void anOriginThatThePlatformRefusesCostsNoRequest() {
        Driver local = Driver.full(Approvers.anyone(), Origin.of("for a@example.com"));
        assertThat(local.ask("1").view().origin()).isEqualTo("for a@example.com");
        assertThat(local.fail(REFUSED).settle().view().origin()).isEmpty();
        assertThat(local.clickAllow().isAccepted()).isTrue();
    }
}
