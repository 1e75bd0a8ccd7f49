package io.github.approvalfsm.simulation;

import io.github.approvalfsm.spi.MessengerException;
import java.util.HashMap;
import java.util.Map;

/** N4: an unanswered request gets one reminder, on time, under its card, for those who have yet to vote. */
final class ReminderJudge {
    private final World world;

    ReminderJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        Map<Ask, Write> firsts = new HashMap<>();
        Map<Ask, Write> lasts = new HashMap<>();
        for (Write write : run.writes) {
            if (write.kind == Write.Kind.REMINDER) {
                firsts.putIfAbsent(write.ask, write);
                String objection = objectionTo(write, lasts.put(write.ask, write));
                if (objection != null) {
                    world.breach("N4", run, write.startedAt, write + " " + objection);
                }
            }
        }
        for (Ask ask : run.asks) {
            judgeRetry(lasts.get(ask));
            ask.cards.forEach(card -> judgeOwed(card, firsts.get(ask)));
        }
    }

    private String objectionTo(Write write, Write before) {
        Ask ask = write.ask;
        if (!world.conditions.reminds()) {
            return "reminds, though that is switched off";
        } else if (write.startedAt < write.card.landedAt + Design.REMINDER) {
            return "reminds before its card had shown the request long enough";
        } else if (!write.reminder.requestId().equals(ask.request.id())) {
            return "reminds of another request than its card's";
        } else if (ask.undecidedUntil() < write.startedAt - world.lag()) {
            return "reminds of a request that waits for nobody";
        } else if (before != null && (before.succeeded() || !before.key.equals(write.key))) {
            return "is a second reminder";
        } else if (!ask.stood(write.startedAt - world.lag(), write.startedAt, then -> mentionsTheRest(write, then))) {
            return "does not mention those who have yet to vote";
        }
        long deadline = write.reminder.deadline().map(WallClock::of).orElse(VirtualTime.NEVER);
        world.reached.add("REMINDED");
        return ask.deadline.read(deadline, write.startedAt - world.lag(), write.startedAt)
                ? null
                : "gives a wrong deadline";
    }

    private static boolean mentionsTheRest(Write write, Ask.Standing then) {
        return ReachJudge.calledOn(write.card, then.rights()).stream()
                .anyMatch(ids -> ids.stream()
                        .filter(id -> then.voters().stream()
                                .noneMatch(voter -> voter.ids().contains(id)))
                        .toList()
                        .equals(write.reminder.mentions()));
    }

    /** A reminder outlasts an outage, unless the chat has failed, or its card is lost and a new one notifies people. */
    private void judgeRetry(Write last) {
        if (last == null
                || last.succeeded()
                || (!last.isUnknown() && last.failure != MessengerException.Kind.TRANSIENT)) {
            return;
        }
        long latest = Holdups.latestStart(last.card, last.endedAt(), write -> write.view != null, world);
        if (Math.min(last.ask.undecidedUntil(), last.card.recallNoticedAt) > latest
                && last.run.writes.stream()
                        .noneMatch(write -> write.isPermanentFailure() && write.chat.equals(last.chat))) {
            world.breach("N4", last.run, latest, last + " failed for the moment, and was not tried again");
        }
    }

    private void judgeOwed(Card card, Write first) {
        Ask ask = card.ask;
        long dueAt = Math.max(card.provedAt + Design.REMINDER, card.knownAt);
        long waitedUntil = Math.min(ask.undecidedUntil(), first == null ? VirtualTime.NEVER : first.startedAt);
        if (!world.conditions.reminds() || waitedUntil <= dueAt) {
            return;
        }
        // The one reminder may be waiting for its turn under another of the request's cards.
        long latest = ask.cards.stream()
                .mapToLong(each -> Holdups.latestStart(each, dueAt, write -> write.view != null, world))
                .max()
                .orElseThrow();
        // A card that has failed takes no reminder, and a chat that has failed may turn one down unseen.
        boolean hasFailed = ask.run.writes.stream()
                .anyMatch(write -> write.resultAt >= ask.activatedAt - world.lag()
                        && write.resultAt <= latest
                        && (write.isPermanentFailure() || (write.card == card && write.isTurnedDown())));
        if (!hasFailed && waitedUntil > latest) {
            world.breach("N4", ask.run, latest, "nobody was reminded of " + ask + " under " + card);
        }
    }
}
