package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.spi.Scheduler.Purpose;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class VirtualTimeTest extends KitTestBase {
    @Test
    void settlePassesRepaintsButNoExpiry() {
        ApprovalRun run = showing();
        chat().card().approve("bob");
        kit.settle();

        assertThat(elapsed()).isEqualTo(Timing.CLICK_REPAINT.byDefault());
        kit.assertThat(run).hasActive("1");
    }

    @Test
    void awaitStopsAsSoonAsItsConditionHolds() {
        showing();
        chat().card().approve("alice");
        chat().awaitFinished("1");

        assertThat(elapsed()).isEqualTo(Timing.CLICK_PAUSE.byDefault());
    }

    @Test
    void advanceIsExact() {
        var outcome = open().ask(request("1"));
        kit.advance(Duration.ofMinutes(10).minusMillis(1));
        assertThat(outcome).isNotDone();
        kit.advance(Duration.ofMillis(1));
        assertThat(outcome).isDone();
        assertThatThrownBy(() -> kit.advance(Duration.ofSeconds(-1))).hasMessage("duration is negative");
    }

    @Test
    void heldCallLetsAnotherRunPauseButNeverTimesOut() {
        Barrier held = kit.messenger().blockSend();
        open("other").ask(request("x"));
        showing();
        kit.messenger().loseNextReply(); // owes a repaint after 30 s, which is past the held call's timeout
        chat().card().approve("alice");
        kit.settle();

        assertThat(held.isEntered()).isTrue();
        kit.assertThat(chat().card()).isFinished("1", Outcome.Kind.APPROVED);
        assertThat(elapsed()).isLessThan(Timing.WRITE_TIMEOUT.byDefault());
        assertThat(kit.approvals().stats().failedWrites()).isEqualTo(1);
    }

    @Test
    void tiesRingInTheOrderSetAndAnExpiryHidesItsTie() {
        List<String> rung = new CopyOnWriteArrayList<>();
        kit.scheduler().schedule(Duration.ofSeconds(1), Purpose.PAUSE, () -> rung.add("a"));
        kit.scheduler().schedule(Duration.ofSeconds(1), Purpose.PAUSE, () -> rung.add("b"));
        kit.scheduler().schedule(Duration.ofSeconds(2), Purpose.PAUSE, () -> rung.add("tied"));
        kit.scheduler().schedule(Duration.ofSeconds(2), Purpose.EXPIRY, () -> rung.add("expiry"));
        kit.settle();

        assertThat(rung).containsExactly("a", "b");
    }

    @Test
    void decisionOutlivesManySettlesInAnOutage() {
        kit.withGateway().gateway().down();
        var outcome = open().ask(request("1"));
        chat().card().approve("alice");
        for (int i = 0; i < 20; i++) {
            kit.settle();
        }
        kit.gateway().up();
        kit.settle();

        assertThat(outcome).isCompletedWithValueMatching(Outcome::isApproved);
    }

    @Test
    void settleLeavesAnOwnGatewayThatAlwaysFailsBeingRetried() {
        AtomicReference<Gateway.Reply> reply = new AtomicReference<>(Gateway.Reply.RETRY);
        kit.withEngine(engine -> engine.gateway(resolution -> CompletableFuture.completedFuture(reply.get())));
        var outcome = open().ask(request("1"));
        chat().card().approve("alice");
        kit.settle();
        reply.set(Gateway.Reply.ACCEPTED);
        kit.settle();

        assertThat(outcome).isCompletedWithValueMatching(Outcome::isApproved);
    }

    @Test
    void settleEndsOnAMessengerThatAlwaysFails() {
        kit.withEngine(Approvals.Builder::noTimeout).messenger().down();
        showing();
        kit.settle();
        assertThat(chat().cards()).isEmpty();

        kit.messenger().up();
        kit.settle();
        kit.assertThat(chat().card()).isPending("1");
    }

    @Test
    void settlePassesAnyNumberOfScriptedFailuresAndARetryAfter() {
        for (int i = 0; i < 15; i++) {
            kit.messenger().failNext(Kind.TRANSIENT);
        }
        kit.messenger().failNext(MessengerException.rateLimited("slow down", Duration.ofMinutes(2)));
        showing();
        kit.settle();

        kit.assertThat(chat().card()).isPending("1");
    }

    @Test
    void backoffIsTheSameInEveryTest() {
        assertThat(timesOfCallsInAnOutage()).hasSizeGreaterThan(5).isEqualTo(timesOfCallsInAnOutage());
    }

    @Test
    void closingTheEngineMovesTimeUntilTheButtonsAreOff() {
        showing();
        kit.approvals().close();

        kit.assertThat(chat().card()).hasNoButtons();
        assertThat(elapsed()).isEqualTo(Timing.WRITE_SPACING.byDefault());
    }

    @Test
    void closingTheEngineGivesUpOnAHeldCall() {
        kit.messenger().blockUpdateResolved();
        showing();
        kit.approvals().close();

        assertThat(elapsed()).isEqualTo(Timing.SHUTDOWN_WAIT.byDefault());
    }

    private List<Instant> timesOfCallsInAnOutage() {
        kit.close();
        kit.messenger().down();
        showing();
        kit.advance(Duration.ofMinutes(1));
        return kit.messenger().calls().stream().map(FakeMessenger.Call::at).toList();
    }
}
