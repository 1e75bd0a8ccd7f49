package io.github.approvalfsm.machine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TwoClocksTest {
    private static final long EIGHT_HOURS = Duration.ofHours(8).toMillis();

    private final Driver run = Driver.local();

    @Test
    void aClickAfterASuspendIsLateAndTheTrailHasTheWallClocksTime() {
        run.show("1").wallAhead = EIGHT_HOURS;
        assertThat(run.clickAllow().reason()).contains(ClickResult.Reason.EXPIRED);
        Instant now = Instant.ofEpochMilli(Driver.START + EIGHT_HOURS);
        assertThat(run.outcome("1").at()).isEqualTo(now);
        assertThat(run.events(AuditEvent.ClickRefused.class).get(0).at()).isEqualTo(now);
    }

    @Test
    void settingTheClockBackDoesNotExtendARequest() {
        run.show("1").wallAhead = -EIGHT_HOURS;
        assertThat(run.advance(599_999).outcomes).isEmpty();
        assertThat(run.advance(1).outcome("1").kind()).isEqualTo(Outcome.Kind.EXPIRED);
    }

    @Test
    void aCardPrintsItsRealExpiryThoughTheClockWasSetBackSinceTheLastDecision() {
        run.show("decided").clickAllow();
        run.settle().wallAhead = -EIGHT_HOURS;
        run.show("ignored").advance(60_000).show("next").untilExpiry().settle();
        assertExpiresAsPrinted("next");
    }

    @Test
    void aCardPrintsItsRealExpiryThoughTheClockWasSetBackWhileItsRequestWasQueued() {
        run.show("first").ask(Driver.request("queued").timeout(Duration.ofMinutes(5)));
        run.wallAhead = -EIGHT_HOURS;
        run.cancel("first");
        run.settle();
        assertExpiresAsPrinted("queued");
    }

    @Test
    void aWallClockThatWasAheadForAWhileDoesNotShortenARequest() {
        run.show("first").ask(Driver.request("queued").timeout(Duration.ofMinutes(5)));
        run.wallAhead = 60_000;
        run.cancel("first");
        run.settle().wallAhead = 0;
        assertThat(run.advance(299_999 - run.time).outcomes)
                .extracting(Outcome::requestId)
                .containsExactly("first");
        assertThat(run.advance(1).outcome("queued").kind()).isEqualTo(Outcome.Kind.EXPIRED);
    }

    @Test
    void aClickThatFirstProvesACardIsLateOnceThePrintedTimeHasPassed() {
        run.show("first").ask(Driver.request("queued").timeout(Duration.ofMinutes(5)));
        run.wallAhead = -EIGHT_HOURS;
        run.cancel("first");
        run.advance(1_000).wallAhead += 300_000;
        assertThat(run.lastButtons().view().requestId()).isEqualTo("queued");
        assertThat(run.clickAllow().reason()).contains(ClickResult.Reason.EXPIRED);
    }

    private void assertExpiresAsPrinted(String id) {
        CardView.Pending buttons = (CardView.Pending) run.lastButtons().view().face();
        assertThat(buttons.deadline()).contains(run.untilExpiry().outcome(id).at());
    }

    @Test
    void eachClockHasItsOwnOrderOfDeadlines() {
        run.show("a", "b", "c", "d", "e", "f", "g", "h", "i").advance(1_000).wallAhead = -120_000;
        run.show("early by the wall clock").wallAhead = 490_000;
        run.take(run.machine.tick(run.now()));
        assertThat(run.outcomes).extracting(Outcome::requestId).containsExactly("early by the wall clock");
        assertThat(run.settle().last.alarm().at()).isEqualTo(Driver.START + 110_000);
    }
}
