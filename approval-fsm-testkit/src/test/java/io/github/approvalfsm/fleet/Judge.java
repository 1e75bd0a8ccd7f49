package io.github.approvalfsm.fleet;

import static io.github.approvalfsm.fleet.VirtualTime.MINUTE;
import static io.github.approvalfsm.fleet.VirtualTime.NEVER;
import static io.github.approvalfsm.fleet.VirtualTime.SECOND;

import io.github.approvalfsm.model.Stats;
import io.github.approvalfsm.model.Timing;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Plays a story, and says which promises and rules broke, from what the platform and the people saw. */
final class Judge {
    /** A call that gets no answer fails after 10 s, so an outage cannot be noticed much sooner. */
    private static final long TIME_TO_NOTICE = 20 * SECOND;

    private static final long REPLY_GIVE_UP = 5 * MINUTE;

    private final Story story;
    private final Fleet fleet;
    private final Map<String, String> breaches = new TreeMap<>();

    private Judge(Story story) {
        this.story = story;
        fleet = story.fleet;
    }

    /** Returns the first breach of each promise or rule, by its number. */
    static Map<String, String> breachesOf(Story story) {
        story.fleet.runToTheEnd();
        Judge judge = new Judge(story);
        judge.requests();
        judge.leftovers();
        judge.refusals();
        judge.recovery();
        judge.repaints();
        switch (story.trouble) {
            case OUTAGE_WITH_ERRORS, OUTAGE_WITH_TIMEOUTS -> judge.probes();
            case BURST_IN_ONE_CHAT -> judge.burstInOneChat();
            case CHAT_ALWAYS_FAILS, SEVERAL_CHATS_ALWAYS_FAIL -> judge.failingChats();
            case RUSH_HOUR -> judge.rushHour();
            case FLOOD_OF_REPLIES -> judge.floodOfReplies();
            case SOME_CALLS_FAIL -> judge.someCallsFail();
            case BOT_REMOVED -> judge.removedBot();
            case BURST_IN_MANY_CHATS -> judge.burstInManyChats();
        }
        return judge.breaches;
    }

    private void requests() {
        none("P2", "were approved without a click", ask -> ask.approved && !(ask.clickAccepted && ask.isAllowed()));
        none("P3", "did not end exactly once", ask -> !ask.hasEnded() || ask.auditedEndings != 1);
        none("P3", "in a sound chat ended early without a click", ask -> deservesPromptCard(ask) && endedEarly(ask));
        none("C1", "refused a click while pending", ask -> !ask.clickAccepted && ask.clickedAt < ask.endedAt);
        none("P4", "were allowed and not approved", ask -> ask.clickAccepted && ask.isAllowed() && !ask.approved);
        none("P5", "have more than one card", ask -> ask.cardIds.size() > 1);
        none("B2", "were first sent after their end", ask -> ask.sentTooLate);
        none("P9", "in a sound chat never had a card", ask -> deservesPromptCard(ask) && ask.cardIds.isEmpty());
        atMost("P5", "cards that keep their buttons", fleet.cardsWithButtons(), 0);
    }

    private void leftovers() {
        for (Bot bot : fleet.bots) {
            Stats stats = ((EngineBot) bot).approvals.stats();
            atMost("P7", "runs that are left", (long) stats.openRuns() + stats.closingRuns(), 0);
            atMost("P7", "writes that still wait", stats.waitingWrites(), 0);
        }
        atMost("P7", "timers that are left", fleet.time.isIdle() ? 0 : 1, 0);
    }

    private void refusals() {
        long accepted = fleet.calls(Call::isAccepted);
        if (story.setup.knowsItsShare()) {
            atMost("B1", "calls over a declared limit", fleet.calls(Call::isRateLimited), accepted / 1_000);
            atMost("B1", "refused calls of the host's", otherCallsRefused(0), fleet.platform.otherCalls.size() / 1_000);
        } else {
            // Nothing waits before the first refusal, so a burst's own first calls cannot be helped.
            long refused =
                    fleet.calls(call -> call.isRateLimited() && !call.isBetween(Story.START, Story.START + SECOND));
            atMost("B4", "refused calls", refused, accepted / 10);
        }
    }

    private void recovery() {
        long from = story.troubleEndsAt + Cases.RECOVERY;
        long refused =
                fleet.calls(call -> call.isRateLimited() && call.isBetween(from, story.end) && !isTroubled(call));
        atMost("P9", "calls refused after the recovery", refused, 0);
        atMost("P9", "calls of the host's refused after the recovery", otherCallsRefused(from), 0);
        atMost("P9", "ms to a click's result at p95 after the recovery", fleet.resultP95(from, story.end), SECOND);
        atMost("P9", "ms to a card after the recovery", longestWaitForCard(from, story.end), 2 * SECOND);
    }

    /** Only a repaint mends a card whose result the platform has undone. It may wait for a backlog, but not for ever. */
    private void repaints() {
        long recovered = story.troubleEndsAt + Cases.RECOVERY;
        long wait = longest(
                ask -> ask.undoneAt != NEVER && !fleet.platform.brokenChats.containsKey(ask.chat),
                ask -> ask.mendedAt - Math.max(ask.undoneAt, recovered));
        atMost("P9", "ms to mend an undone result after the recovery", wait, 5 * SECOND);
    }

    private void burstInOneChat() {
        otherChats("B3");
        burstIsOut();
    }

    private void burstInManyChats() {
        burstIsOut();
        if (story.setup.knowsItsShare()) {
            fleet.bots.forEach(this::chatsTakeTurns);
        }
    }

    /** Round trips cost some of the rate, and finding the limits by being refused costs more. */
    private void burstIsOut() {
        long needed = story.troubleEndsAt - Story.START;
        long limit = story.setup.knowsItsShare() ? needed * 7 / 4 : needed * 2 + 15 * SECOND;
        long wait = longest(ask -> ask.askedAt == Story.START && wantsCard(ask), Ask::waitForCard);
        atMost("P9", "ms to the burst's last card", wait, limit);
    }

    /** While a chat waits for its first card, the deep chat gets one turn at most. */
    private void chatsTakeTurns(Bot bot) {
        List<Ask> asks = fleet.asks().filter(ask -> ask.bot == bot).toList();
        List<Ask> deep = asks.stream().filter(Judge::isTroubled).toList();
        Set<String> chats = new HashSet<>();
        for (Ask ask : asks) {
            if (chats.add(ask.chat) && deservesPromptCard(ask)) {
                long turns = deep.stream()
                        .filter(other -> other.firstSendAt > ask.askedAt && other.firstSendAt < ask.firstSendAt)
                        .count();
                atMost("B3", "turns of the deep chat while another waited for one", turns, 1);
            }
        }
    }

    private void probes() {
        long from = Story.START + TIME_TO_NOTICE;
        long seconds = (story.troubleEndsAt - from) / SECOND + 1;
        long calls = fleet.calls(call -> call.isBetween(from, story.troubleEndsAt));
        atMost("B5", "calls during the outage", calls, 3 * seconds * fleet.bots.size());
    }

    /** Where the limits are not known, a burst's first calls use up the app's second, and all must wait it out. */
    private void otherChats(String rule) {
        long limit =
                story.setup.knowsItsShare() || story.trouble == Story.Trouble.BOT_REMOVED ? 2 * SECOND : 5 * SECOND;
        // Three failing chats look like an outage until a probe has gone to a sound one.
        long probe = fleet.platform.brokenChats.size() >= 3 ? SECOND : 0;
        atMost(rule, "ms to a card in another chat", longestWaitForCard(0, story.end), limit + probe);
    }

    private void failingChats() {
        otherChats("B4");
        long from = Story.START + TIME_TO_NOTICE;
        long calls = fleet.calls(call -> isTroubled(call) && call.isBetween(from, story.end));
        long limit = (story.end - from) / SECOND * fleet.bots.size() * fleet.platform.brokenChats.size();
        atMost("B4", "calls to the failing chats", calls, limit / 2);
    }

    /** Repaints must wait, so that what people wait for need not. Only a known limit can be shared out like that. */
    private void rushHour() {
        if (story.setup.knowsItsShare()) {
            atMost("B3", "ms to a click's result at p95", fleet.resultP95(0, story.end), SECOND);
        }
    }

    private void floodOfReplies() {
        otherChats("B3");
        Ask amid = fleet.asks().filter(Judge::isTroubled).findFirst().orElseThrow();
        atMost("B3", "ms to a card amid the replies", amid.waitForCard(), 3 * SECOND);
        long drainedAt = story.troubleEndsAt + REPLY_GIVE_UP + SECOND;
        long late = fleet.calls(call -> isTroubled(call) && call.at() > drainedAt);
        atMost("B3", "replies long after the flood", late, 0);
    }

    /** A platform that mostly works must not be treated as one that is down. */
    private void someCallsFail() {
        atMost("B5", "ms to a click's result at p95", fleet.resultP95(0, story.end), 5 * SECOND);
    }

    /** Each request costs one send and learns its fate at once, and all the old cards together cost a few probes. */
    private void removedBot() {
        otherChats("B5");
        long requests = fleet.asks()
                .filter(ask -> isTroubled(ask) && ask.cardIds.isEmpty())
                .count();
        atMost("B5", "sends to the chat that the bot has left", forbidden(Call.Api.SEND), requests);
        atMost("B5", "updates in the chat that the bot has left", forbidden(Call.Api.PATCH), 25L * fleet.bots.size());
        long backAt = story.botReturns ? story.troubleEndsAt : NEVER;
        long wait = longest(
                ask -> isTroubled(ask) && ask.askedAt > Story.START,
                ask -> (ask.askedAt > backAt ? ask.shownAt : Math.min(ask.shownAt, ask.endedAt)) - ask.askedAt);
        // Reminders go out meanwhile, and only a known limit can be shared out between them and new cards.
        long limit = story.setup.knowsItsShare() ? 5 * SECOND : 10 * SECOND;
        atMost("P9", "ms to a card, or to an outcome while the bot was away", wait, limit);
        long toResult =
                longest(ask -> isTroubled(ask) && ask.askedAt > backAt && ask.clickAccepted, Ask::waitForResult);
        atMost("P9", "ms to a click's result once the bot was back", toResult, limit);
    }

    private long forbidden(Call.Api api) {
        return fleet.calls(call -> call.status() == Call.Status.FORBIDDEN && call.api() == api);
    }

    private long otherCallsRefused(long from) {
        return fleet.platform.otherCalls.stream()
                .filter(call -> call.isRateLimited() && call.at() >= from)
                .count();
    }

    private long longest(Predicate<Ask> which, ToLongFunction<Ask> time) {
        return fleet.asks().filter(which).mapToLong(time).max().orElse(0);
    }

    private long longestWaitForCard(long from, long to) {
        return fleet.asks()
                .filter(ask -> deservesPromptCard(ask) && ask.askedAt >= from && ask.askedAt < to)
                .mapToLong(Ask::waitForCard)
                .max()
                .orElseThrow();
    }

    private static boolean deservesPromptCard(Ask ask) {
        return !isTroubled(ask) && wantsCard(ask);
    }

    private static boolean wantsCard(Ask ask) {
        return ask.response != Ask.Response.WITHDRAW;
    }

    private static boolean endedEarly(Ask ask) {
        return !ask.clickAccepted
                && ask.endedAt - ask.askedAt
                        < Timing.REQUEST_TIMEOUT.byDefault().toMillis();
    }

    private static boolean isTroubled(Ask ask) {
        return ask.chat.startsWith(Story.TROUBLED_CHAT);
    }

    private static boolean isTroubled(Call call) {
        return call.chat().startsWith(Story.TROUBLED_CHAT);
    }

    private void none(String rule, String what, Predicate<Ask> wrong) {
        atMost(rule, "requests that " + what, fleet.asks().filter(wrong).count(), 0);
    }

    private void atMost(String rule, String what, long found, long limit) {
        if (found > limit) {
            breaches.putIfAbsent(rule, what + ": " + found + ", against at most " + limit);
        }
    }
}
