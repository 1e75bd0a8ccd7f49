package io.github.approvalfsm.machine;

import static io.github.approvalfsm.machine.DefaultTimes.REQUEST_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The engine's timeout is time for people to decide, not time in the queue. */
class TimeToDecideTest {
    private final Driver run = Driver.local();

    private void askMany(int count) {
        run.show(IntStream.range(0, count).mapToObj(i -> "r" + i).toArray(String[]::new));
    }

    @Test
    void twentyRequestsReviewedAtFortySecondsEachAreAllSeen() {
        askMany(20);
        for (int i = 0; i < 20; i++) {
            run.settle().advance(40_000).clickAllow();
        }
        assertThat(run.outcomes).hasSize(20).allMatch(Outcome::isApproved);
    }

    @Test
    void whenTheApproverLeavesTheRestExpireWithinOneTimeout() {
        askMany(20);
        run.advance(60_000).clickAllow();
        run.settle().advance(REQUEST_TIMEOUT);
        assertThat(run.outcomes)
                .hasSize(20)
                .filteredOn(outcome -> outcome.cause() == Cause.EXPIRED_UNSEEN)
                .hasSize(18);
        assertThat(run.outcome("r1").messageForModel()).contains("before anyone had been shown it");
    }

    @Test
    void theFirstShowingRestartsTheClockAndTheCardPrintsThatDeadline() {
        run.show("1", "2").advance(500_000).cancel("1");
        Instant deadline = run.now().instant().plusMillis(REQUEST_TIMEOUT);
        assertThat(run.advance(300).settle().buttons().deadline()).contains(deadline);
        assertThat(run.writes).filteredOn(write -> write.writer() == 2).hasSize(1);
        assertThat(run.wake().outcome("2").at()).isEqualTo(deadline);
    }

    @Test
    void aRequestThatAnExpiryBroughtUpKeepsItsClock() {
        long askedAt = 100_000;
        run.show("1").advance(askedAt).show("2").wake().settle().wake();
        assertThat(run.time).isEqualTo(askedAt + REQUEST_TIMEOUT);
        assertThat(run.outcome("2").cause()).isEqualTo(Cause.EXPIRED);
    }

    @Test
    void aRequestAtTheBottomWaitsSixTimeoutsAtMost() {
        run.show("first", "bottom");
        for (int i = 0; i < 8; i++) {
            run.show("r" + i).advance(500_000).clickAllow();
        }
        assertThat(run.outcome("bottom").at().toEpochMilli()).isEqualTo(Driver.START + 6 * REQUEST_TIMEOUT);
    }

    @Test
    void aRequestsOwnTimeoutIsAHardLimit() {
        long ownTimeout = 90_000;
        run.show("1").ask(Driver.request("2").timeout(Duration.ofMillis(ownTimeout)));
        run.settle().advance(60_000).clickAllow();
        assertThat(run.settle().wake().outcome("2").at().toEpochMilli()).isEqualTo(Driver.START + ownTimeout);
    }
}
