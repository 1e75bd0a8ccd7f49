package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** P8, N1, N3 and N5: a request notifies those who can decide it, in every chat that it names, and escalates on time. */
final class ReachJudge {
    private final World world;

    ReachJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (Ask ask : run.asks) {
            judgeEscalation(ask);
            for (Showing showing : ask.showings) {
                judgeArrival(ask, showing);
                showing.writes.forEach(this::judgeCall);
            }
        }
    }

    /** Returns whether someone who may allow a request had just had a click accepted on a card as it became active. */
    static boolean isAttended(Card card, Ask ask) {
        return clicksJustBefore(ask)
                .anyMatch(press -> mayBeFrom(press, card)
                        && ask.stood(ask.activatedAt, ask.activatedAt, then -> mayAllow(then, ask, press)));
    }

    private static Stream<Press> clicksJustBefore(Ask ask) {
        return ask.run.presses.stream()
                .filter(press -> press.at <= ask.activatedAt
                        && press.isClick()
                        && press.result.isAccepted()
                        && press.ask != ask
                        && !ask.activated.hasReached(new Moment(press.at, press.wallAt).plus(Design.NEW_CARD_AFTER)));
    }

    private static boolean mayBeFrom(Press press, Card card) {
        return press.card == card
                || (press.face != null && press.face.card == card)
                || (!press.isGenuine() && card.knownAt >= press.at && press.ask.showingOn(card) != null);
    }

    private static boolean mayAllow(Ask.Standing then, Ask ask, Press press) {
        return then.rights().mayReject(ask, press.operator, false)
                && !then.rights().isBarred(ask, press.operator);
    }

    private void judgeArrival(Ask ask, Showing showing) {
        Card card = showing.card;
        Write first = showing.writes.get(0);
        if (!card.mayBeOrdinaryCardOf(ask) && !card.mayBeEscalationOf(ask)) {
            breach("N5", first, "offers " + ask + " in a chat that was not to have it yet");
        }
        if (showing.cameByEdit()) {
            world.reached.add("CONTINUED");
            if (!isAttended(card, ask)) {
                breach("P8", first, "brings " + ask + " by an edit, with nobody at the card who may allow it");
            }
        } else if (card.chat.equals(ask.run.chat) && ask.approverChangesBy(first.startedAt) > 0) {
            world.reached.add("CARD_FOR_NEW_APPROVERS");
        } else if (!card.mayBeEscalationOf(ask) && couldHaveContinued(ask, card)) {
            breach("N1", first, "posts a new card for " + ask + " while its approver is at the last one");
        }
    }

    /** Only a card that never had any trouble must be continued. */
    private boolean couldHaveContinued(Ask ask, Card posted) {
        List<Card> inChat = ask.run.cards.stream()
                .filter(card -> card.chat.equals(posted.chat))
                .toList();
        int place = inChat.indexOf(posted);
        if (place == 0
                || ask.run.writes.stream().anyMatch(write -> write.chat.equals(posted.chat) && !write.succeeded())) {
            return false;
        }
        Card last = inChat.get(place - 1);
        List<Item> items = last.last().items;
        return items.size() < Design.MOST_REQUESTS_ON_A_CARD
                && ask.request.details().isEmpty()
                && items.stream()
                        .allMatch(item ->
                                item.text() != null && item.text().details().isEmpty())
                && ask.run.asks.stream().noneMatch(other -> other.isOverAMegabyte() || other.isUnmaskable())
                && (place == 1 || inChat.get(place - 2).opener() != last.opener())
                && clicksJustBefore(ask)
                        .anyMatch(press -> press.isGenuine()
                                && press.card == last
                                && last.knownAt < press.at
                                && !mayHaveNewerCard(press.ask)
                                && ask.run.asks.stream()
                                        .noneMatch(other -> other != ask
                                                && other != press.ask
                                                && press.at <= other.activatedAt
                                                && other.activatedAt <= ask.activatedAt)
                                && !ask.stood(ask.activatedAt, ask.activatedAt, then -> !mayAllow(then, ask, press)));
    }

    /** A card that was added just before its request ended is the newest for a moment, though it is never sent. */
    private boolean mayHaveNewerCard(Ask before) {
        long since = before.undecidedUntil() - 2 * world.lag();
        return before.approverChangesBy(before.endedAt()) > before.approverChangesBy(since - 1)
                || (since <= before.escalatedAt && before.escalatedAt <= before.endedAt());
    }

    /** Buttons come with the names of those who may allow, and with where the run came from. */
    private void judgeCall(Write write) {
        Ask ask = write.buttons;
        List<String> mentions = write.pending().approvers();
        if (!ask.stood(
                write.startedAt - world.lag(),
                write.startedAt,
                then -> calledOn(write.card, ask, then.rights()).contains(mentions))) {
            breach(write.isSend() && mentions.isEmpty() ? "P8" : "N3", write, "mentions " + mentions);
        }
        Origin origin = write.run.origin;
        boolean isWhole = write.view.origin().equals(origin.title())
                && write.view
                        .requester()
                        .equals(origin.requester().map(Operator::id).orElse(""));
        boolean isShed = write.view.origin().isEmpty()
                && write.view.requester().isEmpty()
                && write.card.writes.stream()
                        .anyMatch(other -> other.isRefusedContent() && other.number < write.number);
        if (!isWhole && !isShed) {
            breach("N3", write, "does not show the run's origin");
        }
    }

    /** Returns whether a card in the run's chat has told anyone who may allow a request now that it waits. */
    static boolean hasToldAnApprover(Ask ask) {
        Rights now = ask.run.rights;
        List<String> approvers = now.toMention(ask, now.panelOf(ask));
        Predicate<Ask.Standing> reachedThen =
                then -> then.rights().panelOf(ask).ids().isEmpty()
                        || !Collections.disjoint(
                                approvers,
                                then.rights().toMention(ask, then.rights().panelOf(ask)));
        return approvers.isEmpty()
                || ask.showings.stream()
                        .filter(showing -> showing.card.chat.equals(ask.run.chat))
                        .anyMatch(showing -> showing.cameByEdit()
                                ? ask.stood(ask.activatedAt, ask.activatedAt, reachedThen)
                                : showing.writes.stream()
                                        .filter(write -> write.isSend() && write.mayHaveLanded())
                                        .map(write -> write.pending().approvers())
                                        .anyMatch(mentions ->
                                                mentions.isEmpty() || !Collections.disjoint(approvers, mentions)));
    }

    /** Returns the ids that a card must mention; two lists if it could be the request's own card or its escalation's. */
    static List<List<String>> calledOn(Card card, Ask ask, Rights rights) {
        List<List<String>> lists = new ArrayList<>(2);
        if (card.mayBeOrdinaryCardOf(ask)) {
            lists.add(rights.toMention(ask, rights.panelOf(ask)));
        }
        if (card.mayBeEscalationOf(ask)) {
            lists.add(rights.toMention(ask, ask.onCall));
        }
        return lists;
    }

    private void judgeEscalation(Ask ask) {
        if (ask.onCall == null || ask.activatedAt == VirtualTime.NEVER) {
            return;
        }
        Moment due = ask.activated.plus(
                ask.request.escalation().orElseThrow().after().toMillis());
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
