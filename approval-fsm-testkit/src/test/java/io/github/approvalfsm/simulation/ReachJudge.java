package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import java.util.ArrayList;
import java.util.Collections;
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
            for (Card card : ask.cards) {
                judgeArrival(card);
                card.writes.stream().filter(write -> write.hasButtons).forEach(this::judgeCall);
            }
        }
    }

    /** A request gets another card in a chat only for its escalation or new approvers, or for one that was lost. */
    private void judgeArrival(Card card) {
        Write first = card.first();
        long forNewApprovers = card.chat.equals(card.run.chat) ? card.ask.approverChangesBy(first.startedAt) : 0;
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

    /** Buttons come with the names of those who may allow, and with where the run came from. */
    private void judgeCall(Write write) {
        if (!write.ask.stood(
                write.startedAt - world.lag(), write.startedAt, then -> mentionsRightly(write, then.rights()))) {
            breach("P8", write, "mentions " + write.pending().approvers());
        }
        Origin origin = write.run.origin;
        boolean isWhole = write.view.origin().equals(origin.title())
                && write.view
                        .requester()
                        .equals(origin.requester().map(Operator::id).orElse(""));
        boolean isShed = (write.view.origin() + write.view.requester()).isEmpty()
                && write.card.writes.stream()
                        .anyMatch(other -> other.isRefusedContent() && other.number < write.number);
        if (!isWhole && !isShed) {
            breach("N3", write, "does not show the run's origin");
        }
    }

    static boolean mentionsRightly(Write write, Rights rights) {
        return calledOn(write.card, rights).contains(write.pending().approvers());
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

    /** Returns whether a new message in the run's chat has notified anyone who may allow a request as it stands. */
    static boolean hasToldAnApprover(Ask ask) {
        Rights now = ask.run.rights;
        List<String> approvers = now.toMention(ask, now.panelOf(ask));
        return approvers.isEmpty()
                || ask.cardsIn(ask.run.chat)
                        .flatMap(card -> card.writes.stream())
                        .filter(write -> write.isSend() && write.hasButtons && write.mayHaveLanded())
                        .map(write -> write.pending().approvers())
                        .anyMatch(mentions -> mentions.isEmpty() || !Collections.disjoint(approvers, mentions));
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
