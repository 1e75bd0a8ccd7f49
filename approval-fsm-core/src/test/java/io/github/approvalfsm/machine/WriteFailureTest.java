package io.github.approvalfsm.machine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Scheduler;
import java.util.List;
import org.junit.jupiter.api.Test;

class WriteFailureTest {
    private static final MessengerException.Kind GONE = MessengerException.Kind.CARD_GONE;
    private static final MessengerException.Kind REFUSED = MessengerException.Kind.CONTENT_REFUSED;
    private static final MessengerException.Kind PERMANENT = MessengerException.Kind.PERMANENT;

    private final Driver run = Driver.remote();

    @Test
    void aCardThatIsGoneIsReplacedOnlyIfSomethingIsPending() {
        run.show("1").ask("2").wake().fail(GONE).settle();
        assertThat(run.writes).extracting(Write::cardId).containsExactly(null, Driver.CARD, null);
        run.decidedElsewhere("2", Decision.REJECT);
        run.decidedElsewhere("1", Decision.REJECT);
        assertThat(run.wake().fail(GONE).last.alarm().at()).isEqualTo(Moment.NEVER);
        assertThat(run.snapshot().cardId().orElse(null)).isNull();
    }

    @Test
    void aNewCardDoesNotInheritTheOldOnesBackoff() {
        run.show("1").ask("2");
        for (int i = 0; i < 4; i++) {
            run.wake().fail(MessengerException.Kind.TRANSIENT);
        }
        run.wake().fail(GONE).wake().fail(MessengerException.Kind.TRANSIENT);
        assertThat(run.wakesIn()).isBetween(250L, 400L);
    }

    @Test
    void aSubjectThatHasLeftTheHistoryShedsItsNamesToo() {
        Driver local = Driver.local().show("1");
        for (String id : List.of("1", "a", "b", "c", "d", "e")) {
            local.ask(id).cancel(id);
        }
        local.wake().fail(REFUSED).wake().fail(REFUSED).wake().fail(REFUSED);
        assertThat(local.wake().view().requestId()).isEmpty();
    }

    @Test
    void aLateResultOfTheOldCardLeavesTheNewOneAlone() {
        Write old = run.show("1").ask("2").wake().write();
        run.wake().wake().fail(GONE).land(old);
        assertThat(run.snapshot().cardId().orElse(null)).isNull();
    }

    @Test
    void aSendThatReportsTheCardGoneBacksOffUnderTheSameKey() {
        run.ask("1").fail(GONE).wake().fail(GONE);
        assertThat(run.wakesIn()).isBetween(400L, 800L);
        assertThat(run.wake().writes).extracting(Write::writer).containsOnly(1);
    }

    @Test
    void refusedContentFirstLosesTheTextOfFinishedRequestsForGood() {
        run.show("1", "2").decidedElsewhere("2", Decision.REJECT);
        assertThat(run.wake().view().history())
                .extracting(past -> past.summary().marked())
                .containsExactly("bash run 2");
        run.fail(REFUSED).settle();
        assertThat(run.view().history()).isEmpty();
        assertThat(run.state("1")).isEqualTo(RequestState.DISPLAYING_PENDING);
        run.decidedElsewhere("1", Decision.REJECT);
        assertThat(run.settle().view().text()).isPresent();
        assertThat(run.view().history())
                .singleElement()
                .satisfies(past -> assertThat(past.summary().isEmpty()).isTrue());
    }

    @Test
    void aRequestThatIsRefusedAloneIsUndeliverableAndTheOthersGoOn() {
        run.show("bad", "good").ask("3").wake().fail(REFUSED);
        int refusedAt = run.writes.size();
        assertThat(run.outcomes).extracting(Outcome::kind).containsExactly(Outcome.Kind.UNDELIVERABLE);
        assertThat(run.call().resolution().cause()).isEqualTo(Cause.UNDELIVERABLE);
        run.reply(Gateway.Reply.ACCEPTED);
        run.settle();
        assertThat(run.writes.get(refusedAt).view().text()).isEmpty();
        assertThat(run.writes.get(refusedAt).view().requestId()).isEqualTo("bad");
        assertThat(run.view().requestId()).isEqualTo("3");
        assertThat(run.view().history()).isEmpty();
    }

    @Test
    void aStreamOfEndingsCannotKeepARefusedRequestOnTheCard() {
        Driver local = Driver.local().show("bad");
        for (String id : List.of("a", "b")) {
            local.ask(id).cancel(id);
            local.wake().fail(REFUSED);
        }
        assertThat(local.outcome("bad").kind()).isEqualTo(Outcome.Kind.UNDELIVERABLE);
        local.settle().show("good").cancel("good");
        assertThat(local.settle().view().text()).isPresent();
    }

    @Test
    void aRefusalIsBlamedOnTheRequestThatWasWrittenNotOnTheNext() {
        run.ask("bad", "good").cancel("bad");
        assertThat(run.fail(REFUSED).wake().view().requestId()).isEqualTo("good");
        assertThat(run.outcomes).hasSize(1);
    }

    @Test
    void aFaceWithoutButtonsShedsItsTextThenItsNamesAndThenCountsAsPermanent() {
        run.show("1", "2", "3").decidedElsewhere("2", Decision.REJECT);
        run.press("1", Operator.of("alice"), Decision.REJECT, "mail me");
        run.reply(Gateway.Reply.ACCEPTED);
        assertThat(run.wake().fail(REFUSED).wake().view().text()).isEmpty();
        assertThat(run.result().comment().isEmpty()).isTrue();
        assertThat(run.result().by()).containsExactly("alice");
        CardView bare = run.fail(REFUSED).wake().view();
        assertThat(bare.requestId()).isEmpty();
        assertThat(bare.history()).isEmpty();
        assertThat(run.result().by()).isEmpty();
        assertThat(run.state("3")).isEqualTo(RequestState.DISPLAYING_PENDING);
        assertThat(run.fail(REFUSED).outcome("3").kind()).isEqualTo(Outcome.Kind.UNDELIVERABLE);
    }

    @Test
    void noFailureOfTheMessengerEndsAResolvingRequest() {
        for (MessengerException.Kind kind : MessengerException.Kind.values()) {
            Driver one = Driver.remote().show("1");
            one.allow("1", "alice");
            for (int i = 0; i < 4 && one.last.alarm().purpose() != Scheduler.Purpose.TIMEOUT; i++) {
                one.wake().fail(kind);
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
        assertThat(local.ask("3").wakesIn()).isEqualTo(250);
    }

    @Test
    void aCardThatWasGivenUpIsReplacedForTheNextRequest() {
        Driver local = Driver.local().show("1").ask("2").wake();
        while (local.fail(PERMANENT).last.alarm().at() != Moment.NEVER) {
            local.wake();
        }
        assertThat(local.advance(1_000).ask("3").snapshot().cardId().orElse(null))
                .isNull();
        assertThat(local.settle().view().requestId()).isEqualTo("3");
    }

    @Test
    void afterAPermanentFailureTheButtonsAreTriedForFiveMinutesAndAgainAfterAClick() {
        Driver local = Driver.local().show("1").ask("2").wake();
        long firstFailure = local.time;
        while (local.fail(PERMANENT).last.alarm().at() != Moment.NEVER) {
            local.wake();
        }
        assertThat(local.time - firstFailure).isBetween(300_000L, 310_000L);
        assertThat(local.writes).hasSizeLessThan(70);
        assertThat(local.count(Effect.Notice.CARD_GIVEN_UP)).isOne();
        assertThat(local.machine.isDelivered(local.now())).isTrue();

        local.allow("1", "alice");
        local.wake().fail(PERMANENT).settle();
        assertThat(local.snapshot().lastRenderedVersion())
                .isEqualTo(local.snapshot().version());
        assertThat(local.result().kind()).isEqualTo(Outcome.Kind.UNDELIVERABLE);
    }

    @Test
    void aRefusedUpdateIsRetriedButBooksNoRepaint() {
        run.show("1").ask("2").wake().rateLimit(1_000).settle();
        assertThat(run.writeTimes).containsExactly(0L, 250L, 1_250L);
    }

    @Test
    void aRefusedRepaintIsStillMade() {
        run.show("1").advance(1_000).allow("1", "mallory");
        run.wake().land().wake().rateLimit(1_000).settle();
        assertThat(run.writeTimes).containsExactly(0L, 1_500L, 5_000L, 6_000L);
    }

    @Test
    void aRefusedSendIsNotMadeOnceItsRequestHasEnded() {
        Driver local = Driver.local().ask("1").rateLimit(1_000);
        local.cancel("1");
        assertThat(local.settle().writes).hasSize(1);
    }

    @Test
    void aSendStaysUnknownThoughALaterAttemptIsRefused() {
        Driver local = Driver.local()
                .ask("1")
                .fail(MessengerException.Kind.TRANSIENT)
                .wake()
                .rateLimit(1_000);
        local.cancel("1");
        assertThat(local.settle().result().kind()).isEqualTo(Outcome.Kind.CANCELLED);
    }
}
