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
    void afterAPermanentFailureAChatGetsOneProbeAMinuteForFiveMinutes() {
        driver.platform = write -> FORBIDDEN;

        driver.update("left", CHANGE, 150);
        driver.runUntil(60 * MINUTE);

        assertThat(driver.times("left")).containsExactly(0L, MINUTE, 2 * MINUTE, 3 * MINUTE, 4 * MINUTE, 5 * MINUTE);
        assertThat(driver.denials).hasSize(144).allMatch(Turn.Denial::forGood);
    }

    @Test
    void cardsThatReturnJustAfterTheFiveMinutesShareOneProbe() {
        sendAndGet(FORBIDDEN, "left");
        driver.runUntil(270 * SECOND);
        sendAndGet(FORBIDDEN, "left");
        driver.runUntil(330 * SECOND);

        assertThat(IntStream.range(0, 50).mapToObj(i -> driver.hold("left", WriteKind.UPDATE, CHANGE)))
                .filteredOn(Turn::isGranted)
                .hasSize(1);
    }

    @Test
    void cardsThatReturnJustAfterTheLastProbeHaveFiveMinutesOfTheirOwn() {
        driver.platform = write -> FORBIDDEN;
        driver.update("left", CHANGE, 6);
        driver.runUntil(301 * SECOND);

        driver.update("left", CHANGE, 50);
        driver.runUntil(60 * MINUTE);

        assertThat(driver.times("left"))
                .isEqualTo(IntStream.rangeClosed(0, 10)
                        .mapToObj(minute -> minute * MINUTE)
                        .toList());
    }

    @Test
    void aNewRequestProbesAtOnceAndItsSuccessFreesTheChat() {
        sendAndGet(FORBIDDEN, "mended");
        driver.update("mended", CHANGE, 10);
        driver.runUntil(5 * SECOND);
        assertThat(driver.made).hasSize(1);

        driver.send("mended");

        assertThat(driver.countBetween(5 * SECOND, 6 * SECOND)).isEqualTo(11);
    }

    @Test
    void aProbeWhoseContentIsRefusedIsNotUsedUp() {
        sendAndGet(FORBIDDEN, "mended");
        sendAndGet(new WriteResult.Refused(MessengerException.Kind.CONTENT_REFUSED, "too large"), "mended");

        driver.ask("mended", WriteKind.FILE, AWAITED);

        assertThat(driver.times("mended")).containsExactly(0L, 0L, 0L);
    }

    @Test
    void aProbeThatMeetsAPassingFaultIsNotUsedUp() {
        sendAndGet(FORBIDDEN, "mended");
        sendAndGet(rateLimited(SECOND, LimitScope.CHAT), "mended");

        driver.send("mended");
        driver.runUntil(2 * MINUTE);

        assertThat(driver.times("mended")).containsExactly(0L, 0L, SECOND);
    }

    @Test
    void aRequestThatMeetsAPassingFaultDoesNotPutOffTheChatsOwnProbe() {
        sendAndGet(FORBIDDEN, "mended");
        driver.update("mended", CHANGE, 1);
        driver.runUntil(50 * SECOND);

        sendAndGet(ERROR, "mended");
        driver.runUntil(2 * MINUTE);

        assertThat(driver.times("mended")).containsExactly(0L, 50 * SECOND, MINUTE);
    }

    @Test
    void aRequestThatFailsForGoodCountsAsTheChatsProbe() {
        sendAndGet(FORBIDDEN, "left");
        driver.update("left", CHANGE, 1);
        driver.runUntil(50 * SECOND);

        sendAndGet(FORBIDDEN, "left");
        driver.runUntil(2 * MINUTE);

        assertThat(driver.times("left")).containsExactly(0L, 50 * SECOND, 110 * SECOND);
    }

    @Test
    void aProbeThatIsNeverMadeIsNotUsedUp() {
        sendAndGet(FORBIDDEN, "mended");
        Turn unwanted = driver.hold("mended", WriteKind.SEND, AWAITED);
        driver.send("mended");

        driver.budget.drop(driver.now, unwanted);
        driver.runUntil(2 * MINUTE);

        assertThat(driver.times("mended")).containsExactly(0L, 0L);
    }

    @Test
    void cardsThatAreGoneDoNotHoldUpASoundOneForAMinuteEach() {
        sendAndGet(FORBIDDEN, "mended");
        WriteResult gone = new WriteResult.Refused(MessengerException.Kind.CARD_GONE, "recalled");
        driver.platform = write -> driver.made.size() <= 101 ? gone : LANDED;

        driver.update("mended", CHANGE, 101);
        driver.runUntil(MINUTE);

        assertThat(driver.countBetween(MINUTE, MINUTE + 1)).isEqualTo(101);
    }

    @Test
    void aFailedProbeAnswersForTheRequestsBehindIt() {
        driver.platform = write -> FORBIDDEN;

        driver.send("left", "left", "left", "left", "left");
        driver.runUntil(2 * MINUTE);

        assertThat(driver.times("left")).containsExactly(0L, 0L, MINUTE);
        assertThat(driver.denials).hasSize(2).noneMatch(Turn.Denial::forGood);
    }

    @Test
    void troubledChatsAreForgottenInTime() {
        sendAndGet(FORBIDDEN, "left");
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
}
