package io.github.approvalfsm.simulation;

import java.util.ArrayList;
import java.util.List;

/** A request's cards come on time, in the chats that it names, and notify those who can decide it (P8). */
final class ReachJudge {
    private final World world;

    ReachJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (Ask ask : run.asks) {
            judgeEscalation(ask);
            judgeFirstCard(ask);
            for (Card card : ask.cards) {
                judgeArrival(card);
                card.writes.stream().filter(write -> write.hasButtons).forEach(this::judgeCall);
            }
        }
    }

    /**
     * A request's cards are held back for the double-tap time after a click on an earlier one, so that a finger on its
     * way meets no new buttons. Nothing else may delay the first.
     */
    private void judgeFirstCard(Ask ask) {
        if (ask.activatedAt == VirtualTime.NEVER || ask.cameUpTooLate()) {
            return;
        }
        RunLife run = ask.run;
        Press click = run.presses.stream()
                .filter(press -> press.isAcceptedClick() && press.ask != ask && press.at <= ask.activatedAt)
                .reduce(null, (earlier, later) -> later);
        long heldUntil = click == null ? 0 : click.at + Design.DOUBLE_TAP;
        for (Card card : ask.cards) {
            if (card.first().startedAt < heldUntil) {
                breach("P1", card.first(), "posts new buttons under a finger that may be on its way");
            }
        }
        long latest =
                Holdups.latestStart(run, world.chats.chatAt(run.chat), Math.max(ask.activatedAt, heldUntil), world);
        Write first = ask.cardsIn(run.chat).map(Card::first).findFirst().orElse(null);
        if (latest < Math.min(ask.undecidedUntil(), first == null ? VirtualTime.NEVER : first.startedAt)) {
            world.breach("N1", run, latest, ask + " should have had its card by now");
        } else if (first != null && click != null) {
            judgePeace(first, click);
        }
    }

    /** While one person is working through a run's requests, nobody else is called. */
    private void judgePeace(Write first, Press click) {
        Ask ask = first.ask;
        long drawnAt = first.startedAt - world.lag();
        if (click.isGenuine()
                && click.card.chat.equals(first.chat)
                && click.card.knownAt < click.at
                && first.startedAt < click.at + Design.STILL_WATCHING
                && !world.wall.hasJumpedBetween(click.at, first.startedAt)
                && !first.card.mayBeForEscalation()
                && ask.approverChangesBy(first.startedAt) == 0
                && ask.run.presses.stream()
                        .noneMatch(press -> press.ask == ask && press.at <= first.startedAt && press.isAcceptedClick())
                && !ask.stood(drawnAt, first.startedAt, then -> !then.rights().mayAllowAlone(ask, click.operator))) {
            world.reached.add("ONLY_THE_CLICKER_MENTIONED");
            if (first.pending().approvers().size() != 1) {
                breach("N3", first, "calls on everybody, though " + click.operator.id() + " is there");
            }
        }
    }

    /** A request gets another card in a chat only for its escalation or new approvers, or for one that was lost. */
    private void judgeArrival(Card card) {
        Write first = card.first();
        long forNewApprovers = card.chat.equals(card.run.chat)
                ? card.ask.approverChangesBy(first.startedAt) + card.ask.approversBarredBy(first.startedAt)
                : 0;
        long places = forNewApprovers + (card.mayBeOrdinary() ? 1 : 0) + (card.mayBeForEscalation() ? 1 : 0);
        long standing = card.ask
                .cardsIn(card.chat)
                .filter(other -> other.first().number < first.number && other.recallNoticedAt > first.startedAt)
                .filter(other -> other.writes.stream()
                        .noneMatch(write -> write.isTurnedDown() && write.resultAt <= first.startedAt))
                .count();
        if (standing >= places) {
            breach(places == 0 ? "N5" : "W3", first, "posts a card that " + card.ask + " does not need in that chat");
        } else if (standing > 0 && forNewApprovers > 0) {
            world.reached.add("CARD_FOR_NEW_APPROVERS");
        }
    }

    /** Buttons come with the names of those who may allow. */
    private void judgeCall(Write write) {
        if (!write.ask.stood(
                write.startedAt - world.lag(),
                write.startedAt,
                then -> mentionsRightly(write, then.rights(), world.lag()))) {
            breach("P8", write, "mentions " + write.pending().approvers());
        }
    }

    /** A card mentions those whom it calls on, or only one who has just clicked in its chat and needs nobody else. */
    static boolean mentionsRightly(Write write, Rights rights, long lag) {
        List<String> mentions = write.pending().approvers();
        Card card = write.card;
        return calledOn(card, rights).contains(mentions)
                || (mentions.size() == 1
                        && card.mayBeOrdinary()
                        && card.run.presses.stream()
                                .filter(press -> press.isAcceptedClick()
                                        && press.operator.ids().contains(mentions.get(0)))
                                .filter(press -> press.source().chat.equals(card.chat)
                                        && rights.mayAllowAlone(card.ask, press.operator))
                                .anyMatch(press -> card.writes.stream()
                                        .anyMatch(send -> send.isSend()
                                                && press.at <= send.startedAt
                                                && send.startedAt - lag < press.at + Design.STILL_WATCHING)));
    }

    /** Returns the ids that a card calls on; two lists if it could be the request's own card or its escalation's. */
    static List<List<String>> calledOn(Card card, Rights rights) {
        List<List<String>> lists = new ArrayList<>(2);
        if (card.mayBeOrdinary()) {
            lists.add(rights.toMention(card.ask, rights.panelOf(card.ask)));
        }
        if (card.mayBeForEscalation()) {
            lists.add(rights.toMention(card.ask, card.ask.onCall));
        }
        return lists;
    }

    /** Returns whether new messages in the run's chat have notified enough people to allow a request as it stands. */
    static boolean hasToldEnough(Ask ask) {
        Rights now = ask.run.rights;
        List<String> approvers = now.toMention(ask, now.panelOf(ask));
        List<List<String>> calls = ask.cardsIn(ask.run.chat)
                .flatMap(card -> card.writes.stream())
                .filter(write -> write.isSend() && write.hasButtons && write.mayHaveLanded())
                .map(write -> write.pending().approvers())
                .toList();
        long told = approvers.stream()
                .filter(id -> calls.stream().anyMatch(mentions -> mentions.isEmpty() || mentions.contains(id)))
                .count();
        return told >= Math.min(approvers.size(), now.panelOf(ask).required());
    }

    private void judgeEscalation(Ask ask) {
        if (ask.onCall == null || ask.activatedAt == VirtualTime.NEVER) {
            return;
        }
        Moment due = ask.escalationDue();
        if (Math.min(ask.escalatedAt, ask.undecidedUntil()) > due.at()) {
            world.breach("N5", ask.run, due.at(), ask + " should have been escalated by now");
        } else if (ask.escalatedAt != VirtualTime.NEVER) {
            boolean inTime = ask.escalated.hasReached(due);
            world.reached.add(inTime ? "ESCALATED_IN_TIME" : "ESCALATED_AT_ONCE");
            if (!inTime && !new Failures(world, ask).haveOrdinaryCardsFailed(ask.escalatedAt)) {
                world.breach("N5", ask.run, ask.escalatedAt, ask + " was escalated early, with a card left to try");
            }
        }
    }

    private void breach(String rule, Write write, String what) {
        world.breach(rule, write.run, write.startedAt, write + " " + what);
    }
}
