package io.github.approvalfsm.engine.budget;

import static io.github.approvalfsm.engine.budget.BudgetDriver.ERROR;
import static io.github.approvalfsm.engine.budget.BudgetDriver.FORBIDDEN;
import static io.github.approvalfsm.engine.budget.BudgetDriver.LANDED;
import static io.github.approvalfsm.engine.budget.BudgetDriver.MINUTE;
import static io.github.approvalfsm.engine.budget.BudgetDriver.SECOND;
import static io.github.approvalfsm.engine.budget.BudgetDriver.rateLimited;
import static io.github.approvalfsm.machine.card.Urgency.AWAITED;
import static io.github.approvalfsm.machine.card.Urgency.CHANGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.engine.budget.BudgetDriver.Made;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How the budget backs off from a platform that declares nothing. */
class TroubleTest {
    private final BudgetDriver driver = new BudgetDriver(WriteLimits.none());

    @Test
    void aRateLimitOfTheAppPausesThatKindAndThenResumesGradually() {
        sendAndGet(rateLimited(5 * SECOND, LimitScope.APP), "a");

        driver.sendToEach("next", 500);
        driver.update("other kind", CHANGE, 1);
        driver.runUntil(MINUTE);

        assertThat(driver.times("other kind")).containsExactly(0L);
        assertThat(driver.times("next0")).containsExactly(5 * SECOND);
        assertThat(driver.countBetween(5 * SECOND, 6 * SECOND)).isBetween(10L, 12L);
        assertThat(driver.countBetween(12 * SECOND, 13 * SECOND)).isGreaterThan(40);
    }

    @Test
    void aRateLimitWithoutAScopePausesItsChatUntilThreeChatsHaveMetIt() {
        sendAndGet(rateLimited(5 * SECOND, null), "a", "b");
        driver.send("a", "before");

        sendAndGet(rateLimited(5 * SECOND, null), "c");
        driver.send("after");
        driver.runUntil(MINUTE);

        assertThat(driver.times("before")).containsExactly(0L);
        assertThat(driver.times("a").get(1)).isGreaterThanOrEqualTo(5 * SECOND);
        assertThat(driver.times("after").get(0)).isGreaterThanOrEqualTo(5 * SECOND);
    }

    @Test
    void rateLimitsOfChatsNeverPauseTheApp() {
        sendAndGet(rateLimited(5 * SECOND, LimitScope.CHAT), "a", "b", "c", "d");

        driver.send("e");

        assertThat(driver.times("e")).containsExactly(0L);
    }

    @Test
    void aCardsLimitPausesNoOtherCardButDoesPauseAReply() {
        driver.platform = write -> rateLimited(SECOND, LimitScope.CARD);

        driver.update("cards", CHANGE, 2);
        driver.ask("replies", WriteKind.REPLY, Urgency.BACKGROUND);
        driver.ask("replies", WriteKind.REPLY, Urgency.BACKGROUND);
        driver.runUntil(MINUTE);

        assertThat(driver.times("cards")).containsExactly(0L, 0L);
        assertThat(driver.times("replies")).containsExactly(0L, SECOND);
    }

    @Test
    void anOutageGetsOneProbeASecondFromChatsInTurn() {
        driver.platform = write -> ERROR;
        driver.send("a", "b", "c");

        IntStream.range(0, 20).forEach(round -> driver.sendToEach("waiting", 20));
        driver.runUntil(20 * SECOND);

        assertThat(driver.budget.isPlatformDown(driver.now)).isTrue();
        assertThat(driver.made).extracting(Made::chat).hasSize(3 + 20).doesNotHaveDuplicates();
    }

    @Test
    void oneSuccessEndsAnOutage() {
        sendAndGet(ERROR, "a", "b", "c");

        driver.sendToEach("waiting", 100);
        driver.runUntil(SECOND);
        assertThat(driver.budget.isPlatformDown(driver.now)).isFalse();

        driver.runUntil(8 * SECOND);
        assertThat(driver.budget.waiting()).isZero();
    }

    @Test
    void oneFailingChatIsProbedEverMoreRarelyAndIsNoOutage() {
        driver.platform = write -> ERROR;

        driver.update("broken", AWAITED, 100);
        driver.runUntil(MINUTE);

        assertThat(driver.budget.isPlatformDown(driver.now)).isFalse();
        assertThat(driver.countBetween(30 * SECOND, MINUTE)).isEqualTo(6);
    }

    @Test
    void aSoundChatIsTheNextProbeHoweverManyBrokenOnesWait() {
        driver.platform = write -> write.chat().startsWith("broken") ? ERROR : LANDED;
        IntStream.range(0, 100).forEach(round -> driver.sendToEach("broken", 10));
        driver.runUntil(30 * SECOND);

        driver.send("sound");
        driver.runUntil(31 * SECOND);
        assertThat(driver.times("sound")).hasSize(1);

        driver.runUntil(39 * SECOND);
        assertThat(driver.budget.isPlatformDown(driver.now)).isFalse();
    }

    @Test
    void afterAPermanentFailureUpdatesGoAsProbesEverMoreRarelyAndEndAfterFiveMinutes() {
        driver.platform = write -> FORBIDDEN;

        driver.update("left", CHANGE, 150);
        driver.runUntil(60 * MINUTE);

        assertThat(driver.times("left"))
                .map(millis -> millis / SECOND)
                .containsExactly(0L, 1L, 2L, 4L, 8L, 16L, 32L, 64L, 124L, 184L, 244L, 304L);
        assertThat(driver.denials).hasSize(150 - 12);
    }

    @Test
    void cardsThatComeBackTogetherShareOneProbe() {
        updateAndGet(FORBIDDEN, "left");
        driver.runUntil(MINUTE);

        assertThat(IntStream.range(0, 50).mapToObj(i -> driver.hold("left", WriteKind.UPDATE, CHANGE)))
                .filteredOn(Turn::isGranted)
                .hasSize(1);
    }

    @Test
    void aNewRequestNeverWaitsForThoseThatFailedBeforeIt() {
        sendAndGet(FORBIDDEN, "joined", "joined");
        driver.runUntil(2 * SECOND);

        driver.send("joined");

        assertThat(driver.times("joined")).containsExactly(0L, 0L, 2 * SECOND);
    }

    @Test
    void aNewCardThatLandsFreesTheUpdatesOfItsChat() {
        driver.platform = write -> FORBIDDEN;
        driver.update("mended", CHANGE, 50);
        long betweenTwoProbes = 90 * SECOND;
        driver.runUntil(betweenTwoProbes);
        driver.platform = write -> LANDED;

        driver.send("mended");

        assertThat(driver.budget.waiting()).isZero();
    }

    @Test
    void aProbeThatIsNeverMadeIsNotUsedUp() {
        updateAndGet(FORBIDDEN, "mended");
        driver.runUntil(SECOND);
        Turn unwanted = driver.hold("mended", WriteKind.UPDATE, CHANGE);
        driver.update("mended", CHANGE, 1);

        driver.budget.drop(driver.now, unwanted);
        driver.runUntil(2 * MINUTE);

        assertThat(driver.times("mended")).containsExactly(0L, SECOND);
    }

    @Test
    void cardsThatAreGoneDoNotUseUpAProbeEach() {
        updateAndGet(FORBIDDEN, "mended");
        WriteResult gone = BudgetDriver.refusal(MessengerException.Kind.CARD_GONE, "recalled");
        driver.platform = write -> driver.made.size() <= 101 ? gone : LANDED;

        driver.update("mended", CHANGE, 101);
        driver.runUntil(SECOND);

        assertThat(driver.budget.waiting()).isZero();
    }

    @Test
    void troubledChatsAreForgottenInTime() {
        updateAndGet(FORBIDDEN, "left");
        sendAndGet(ERROR, "failed");
        sendAndGet(rateLimited(SECOND, LimitScope.CHAT), "limited");
        assertThat(driver.budget.rememberedChats()).isEqualTo(3);
        driver.runUntil(5 * MINUTE);

        driver.sendToEach("later", 3);

        assertThat(driver.budget.rememberedChats()).isZero();
    }

    private void sendAndGet(WriteResult result, String... chats) {
        driver.platform = write -> result;
        driver.send(chats);
        driver.platform = write -> LANDED;
    }

    private void updateAndGet(WriteResult result, String chat) {
        driver.platform = write -> result;
        driver.update(chat, CHANGE, 1);
        driver.platform = write -> LANDED;
    }
}
