package io.github.approvalfsm.engine.budget;

import static io.github.approvalfsm.engine.budget.BudgetDriver.LANDED;
import static io.github.approvalfsm.engine.budget.BudgetDriver.MINUTE;
import static io.github.approvalfsm.engine.budget.BudgetDriver.SECOND;
import static io.github.approvalfsm.engine.budget.BudgetDriver.perSecond;
import static io.github.approvalfsm.machine.card.Urgency.AWAITED;
import static io.github.approvalfsm.machine.card.Urgency.BACKGROUND;
import static io.github.approvalfsm.machine.card.Urgency.CHANGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.engine.budget.BudgetDriver.Made;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How writes share limits that are known. */
class DeclaredLimitsTest {
    private static final WriteLimits FIFTY_A_MINUTE =
            WriteLimits.none().with(LimitScope.APP, 50, Duration.ofMinutes(1), WriteKind.UPDATE);

    @Test
    void withNoLimitsNothingWaits() {
        BudgetDriver driver = new BudgetDriver(WriteLimits.none());

        driver.update("a", BACKGROUND, 1_000);

        assertThat(driver.times("a")).hasSize(1_000).containsOnly(0L);
    }

    @Test
    void aChatsLimitHoldsOnlyThatChat() {
        BudgetDriver driver = new BudgetDriver(perSecond(LimitScope.CHAT, 2));

        driver.send("a", "a", "a", "a", "a", "b");
        driver.runUntil(MINUTE);

        assertThat(driver.times("a")).containsExactly(0L, 0L, 1_001L, 1_001L, 2_002L);
        assertThat(driver.times("b")).containsExactly(0L);
    }

    @Test
    void aLimitCountsOnlyItsKinds() {
        BudgetDriver driver =
                new BudgetDriver(WriteLimits.none().with(LimitScope.APP, 1, Duration.ofSeconds(1), WriteKind.SEND));

        driver.send("a", "a");
        driver.update("b", CHANGE, 3);

        assertThat(driver.times("a")).hasSize(1);
        assertThat(driver.times("b")).hasSize(3);
    }

    @Test
    void theMostUrgentGoesFirst() {
        BudgetDriver driver = new BudgetDriver(perSecond(LimitScope.APP, 1));
        driver.send("first");

        List.of(BACKGROUND, CHANGE, AWAITED).forEach(urgency -> driver.update("a", urgency, 1));
        driver.runUntil(MINUTE);

        assertThat(driver.made).extracting(Made::urgency).containsExactly(AWAITED, AWAITED, CHANGE, BACKGROUND);
    }

    @Test
    void awaitedWritesHaveFifteenPercentToThemselves() {
        BudgetDriver driver = new BudgetDriver(
                WriteLimits.none().with(LimitScope.APP, 100, Duration.ofSeconds(10), WriteKind.UPDATE));
        driver.update("changes", CHANGE, 200);
        driver.runUntil(9 * SECOND);

        driver.update("clicks", AWAITED, 20);

        assertThat(driver.times("changes")).hasSize(85);
        assertThat(driver.times("clicks")).hasSize(15);
    }

    @Test
    void awaitedUpdatesGoNewestFirstWithinAChatAndAmongChats() {
        BudgetDriver driver = new BudgetDriver(perSecond(LimitScope.APP, 1));
        driver.send("first");

        List.of("a", "b", "a", "c", "a", "a").forEach(chat -> driver.update(chat, AWAITED, 1));
        driver.runUntil(MINUTE);

        assertThat(driver.made).extracting(Made::chat).containsExactly("first", "a", "a", "c", "a", "b", "a");
    }

    @ParameterizedTest
    @EnumSource(names = "PROGRESS", mode = EnumSource.Mode.EXCLUDE)
    void aBacklogOfUpdatesSpreadsOverItsWindow(Urgency urgency) {
        BudgetDriver driver = new BudgetDriver(FIFTY_A_MINUTE);

        driver.update("a", urgency, 500);
        driver.runUntil(5 * MINUTE);

        assertThat(driver.countBetween(MINUTE, 5 * MINUTE)).isGreaterThan(160);
        for (long from = MINUTE; from < 4 * MINUTE; from += SECOND) {
            assertThat(driver.countBetween(from, from + 12 * SECOND)).isLessThanOrEqualTo(13);
        }
    }

    @Test
    void awaitedUpdatesThatAllFitGoAtOnce() {
        BudgetDriver driver = new BudgetDriver(FIFTY_A_MINUTE);

        driver.update("a", AWAITED, 50);

        assertThat(driver.times("a")).hasSize(50).containsOnly(0L);
    }

    @Test
    void closingLetsChangesUseTheReserve() {
        BudgetDriver driver = new BudgetDriver(perSecond(LimitScope.APP, 100));
        driver.update("a", CHANGE, 90);

        driver.budget.closing();
        driver.update("a", CHANGE, 20);

        assertThat(driver.made).hasSize(100);
    }

    @Test
    void chatsTakeTurns() {
        BudgetDriver driver = new BudgetDriver(perSecond(LimitScope.APP, 1));

        driver.send("first", "a", "a", "a", "b", "b", "c");
        driver.runUntil(MINUTE);

        assertThat(driver.made).extracting(Made::chat).containsExactly("first", "a", "b", "c", "a", "b", "a");
    }

    @Test
    void kindsThatShareALimitTakeTurns() {
        BudgetDriver driver = new BudgetDriver(perSecond(LimitScope.APP, 1));
        driver.sendToEach("new", 100);

        driver.update("clicked", AWAITED, 1);
        driver.runUntil(3 * SECOND);

        assertThat(driver.times("clicked")).hasSize(1);
    }

    @Test
    void aTurnThatIsDroppedCostsNothing() {
        BudgetDriver driver = new BudgetDriver(perSecond(LimitScope.APP, 1));
        Turn granted = driver.hold("granted", WriteKind.SEND, AWAITED);
        Turn waiting = driver.hold("waiting", WriteKind.SEND, AWAITED);
        driver.send("wanted");

        driver.budget.drop(0, waiting);
        driver.budget.drop(0, granted);
        driver.runUntil(MINUTE);

        assertThat(driver.made).containsExactly(new Made(0, "wanted", WriteKind.SEND, AWAITED));
    }

    @Test
    void aCallHoldsItsPlaceUntilAWindowAfterItsResponse() {
        BudgetDriver driver = new BudgetDriver(perSecond(LimitScope.APP, 1));
        Turn first = driver.hold("first", WriteKind.SEND, AWAITED);
        driver.budget.begin(first);
        driver.send("second");
        driver.runUntil(800);

        driver.budget.end(800, first, LANDED);
        driver.runUntil(MINUTE);

        assertThat(driver.times("second")).containsExactly(1_801L);
    }

    @Test
    void aChatIsForgottenOnceItsWindowHasPassed() {
        BudgetDriver driver = new BudgetDriver(perSecond(LimitScope.CHAT, 5));
        driver.sendToEach("old", 100);
        assertThat(driver.budget.rememberedChats()).isEqualTo(100);
        driver.runUntil(2 * SECOND);

        driver.update("busy", CHANGE, 101);

        assertThat(driver.budget.rememberedChats()).isEqualTo(1);
    }
}
