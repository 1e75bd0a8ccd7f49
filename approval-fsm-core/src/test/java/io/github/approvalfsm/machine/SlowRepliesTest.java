package io.github.approvalfsm.machine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.spi.AuditEvent;
import org.junit.jupiter.api.Test;

/** What happens while the platform or the gateway has yet to answer, and when it answers late. */
class SlowRepliesTest {
    @Test
    void aWriteThatTimesOutIsAudited() {
        Driver run = Driver.local().ask("a").untilWriteTimesOut();

        assertThat(run.events(AuditEvent.WriteFailed.class)).hasSize(1);
    }

    @Test
    void aLateResultDoesNotEndTheRetryOfTheSameContent() {
        Driver run = Driver.local().ask("a");
        Write first = run.write();
        Write retry = run.untilWriteTimesOut().untilNextWrite().write();
        assertThat(run.writes).hasSize(2);

        run.landLate(first);

        assertThat(run.machine.stillWants(retry)).isTrue();
    }

    @Test
    void aWriteThatLandsLateLeavesTheCardUndeliveredUntilItIsRepainted() {
        Driver run = Driver.local().ask("a");
        Write first = run.write();
        run.untilWriteTimesOut().settle();
        assertThat(run.machine.isDelivered()).isTrue();

        run.landLate(first);

        assertThat(run.machine.isDelivered()).isFalse();
        assertThat(run.settle().machine.isDelivered()).isTrue();
    }

    @Test
    void gatewayCallsTimeOutInTheOrderInWhichTheyStarted() {
        Driver run = Driver.remote().show("shown", "a", "b");
        run.cancel("b");
        run.advance(1000).cancel("a");

        run.advance(60_000);

        assertThat(run.events(AuditEvent.GatewayFailed.class))
                .extracting(AuditEvent.GatewayFailed::requestId)
                .startsWith("b", "a");
    }

    @Test
    void theHostHearsThatItEndedARequestWhichAwaitedTheGateway() {
        Driver cancelled = Driver.remote().show("a");
        cancelled.allow("a", "alice");
        Driver confirmed = Driver.remote().show("a");
        confirmed.allow("a", "alice");

        assertThat(cancelled.cancel("a")).isTrue();
        assertThat(confirmed.decidedElsewhere("a", Decision.ALLOW_ONCE)).isTrue();
    }
}
