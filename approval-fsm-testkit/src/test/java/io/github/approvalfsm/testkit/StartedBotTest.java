package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.time.Waits;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A started bot gets as far as it can before the test, or its time, goes on. */
class StartedBotTest extends KitTestBase {
    @Test
    void botHasAskedWhenStartReturns() {
        startAsking("1");

        kit.assertThat(chat().card()).isPending("1");
    }

    @Test
    void botHasAskedAgainWhenAClickReturns() {
        startAsking("1", "2");
        chat().awaitPending("1").approve("alice");

        assertThat(kit.events(AuditEvent.Asked.class)).hasSize(2);
    }

    @Test
    void oneAdvancePassesEachExpiryOfABotThatAsksInTurn() {
        var bot = startAsking("1", "2", "3");
        kit.advance(Duration.ofMinutes(30));

        assertThat(bot.isDone()).isTrue();
        assertThat(bot.await()).hasSize(3).containsOnly(Outcome.Kind.EXPIRED);
    }

    @Test
    void settleShowsWhatAWokenBotAsksNext() {
        startAsking("1", "2");
        chat().awaitPending("1");
        kit.approvals().find("run in chat").orElseThrow().cancel("1");
        kit.settle();

        kit.assertThat(chat().card()).isPending("2");
    }

    @Test
    void botMayBlockOnAnythingOrNeverBlock() {
        kit.withPatience(IMPATIENT);
        CountDownLatch latch = new CountDownLatch(1);
        AtomicBoolean stop = new AtomicBoolean();
        var blocked = kit.start(() -> {
            latch.await();
            return true;
        });
        var spinning = kit.start(() -> {
            while (!stop.get()) {
                Thread.onSpinWait();
            }
            return true;
        });
        var outcome = open().ask(request("1"));
        kit.advance(Duration.ofMinutes(10));
        latch.countDown();
        stop.set(true);

        kit.withPatience(Duration.ofMinutes(1));
        kit.assertThat(kit.await(outcome)).isExpired();
        assertThat(blocked.await() && spinning.await()).isTrue();
    }

    @Test
    void botThatWaitsForAPersonEarnsNoMorePatience() {
        startAsking("1");
        chat().awaitPending("1");

        assertThat(looksOfAWaitInVain()).isLessThanOrEqualTo(3);
    }

    @Test
    void botThatWaitsForSomethingElseEarnsMorePatience() {
        CompletableFuture<Boolean> model = new CompletableFuture<>();
        kit.start(model::get);
        startAsking("1");
        chat().awaitPending("1");

        assertThat(looksOfAWaitInVain()).isGreaterThan(5);
        model.complete(true);
    }

    /** A round of the least patience has room for one poll, or two, besides the look that opens it. */
    private int looksOfAWaitInVain() {
        AtomicInteger looks = new AtomicInteger();
        kit.settle();
        kit.withPatience(Duration.ofMillis(1));
        assertFails(() -> kit.awaitUntil("nothing", () -> looks.incrementAndGet() < 0), "in vain");
        kit.withPatience(Waits.DEFAULT_PATIENCE);
        return looks.get() - 1;
    }

    private BotThread<List<Outcome.Kind>> startAsking(String... ids) {
        return kit.start(() -> {
            List<Outcome.Kind> kinds = new ArrayList<>();
            try (ApprovalRun run = open()) {
                for (String id : ids) {
                    think();
                    kinds.add(run.ask(request(id)).get().kind());
                }
            }
            return kinds;
        });
    }

    /** Enough work to lose a race with a test that does not wait. */
    private static void think() {
        assertThat(BigInteger.valueOf(3).pow(100_000)).isPositive();
    }
}
