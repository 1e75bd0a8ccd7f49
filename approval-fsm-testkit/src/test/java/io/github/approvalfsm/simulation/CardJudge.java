package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** P5, P8, P10 and N9: once faults stop, each card shows the present and all of its past, and no chat lacks one. */
final class CardJudge {
    private final World world;

    CardJudge(World world) {
        this.world = world;
    }

    /** Called when nothing has happened for long enough. */
    void judgeAtRest(RunLife run) {
        List<Ask> pending =
                run.asks.stream().filter(ask -> ask.outcome() == null).toList();
        for (Card card : run.cards) {
            if (card.shown == null || card.recalled) {
                continue;
            }
            if (!showsPresent(card.shown, pending)) {
                blame("P5", card, "rests on " + card.shown + "; pending: " + pending);
                continue;
            }
            for (Ask ask : run.asks) {
                Showing showing = ask.showingOn(card);
                if (showing != null
                        && showing.landedAt != VirtualTime.NEVER
                        && !keeps(card, ask)
                        && !waitsElsewhere(ask, showing)) {
                    blame("P10", card, "rests on " + card.shown + ", which does not tell all of " + ask);
                }
            }
        }
        if (!pending.isEmpty() && !(run.active.cameUpTooLate() && run.active.showings.isEmpty())) {
            judgeOffer(run.active);
        }
        run.asks.forEach(this::judgeNotice);
        run.writes.stream().filter(write -> write.file != null && write.painted).forEach(this::judgeFile);
    }

    /** A card whose buttons were refused can show their request again only once that has ended. */
    private static boolean waitsElsewhere(Ask ask, Showing showing) {
        return ask.outcome() == null && showing.writes.stream().anyMatch(Write::isRefusedContent);
    }

    private static boolean showsPresent(Write shown, List<Ask> pending) {
        Ask active = shown.run.active;
        if (shown.buttons == null) {
            return shown.view.face() instanceof CardView.Finished && shown.view.waiting() == 0;
        }
        Ask.Standing now = active.standings.get(active.standings.size() - 1);
        return shown.buttons == active
                && active.undecidedUntil() == VirtualTime.NEVER
                && shown.view.waiting() == pending.size() - 1
                && shown.pending().escalated() == (active.escalatedAt != VirtualTime.NEVER)
                && active.deadline.earliest.wall() <= shown.printedDeadline()
                && shown.printedDeadline() <= active.deadline.latest.wall()
                && PictureJudge.showsStanding(shown, now)
                // A further id of the requester is not worth a write of its own.
                && active.standings.stream()
                        .map(Ask.Standing::rights)
                        .filter(then -> then.panelOf(active).equals(now.rights().panelOf(active)))
                        .anyMatch(then -> ReachJudge.calledOn(shown.card, active, then)
                                .contains(shown.pending().approvers()));
    }

    /** What a picture may leave out of a request's text is for the {@link PictureJudge} to say. */
    private static boolean keeps(Card card, Ask ask) {
        for (Item item : card.shown.items) {
            if ((item.ask() == ask || item.id().isEmpty()) && tellsAll(item, ask, card)) {
                return true;
            }
        }
        return false;
    }

    private static boolean tellsAll(Item item, Ask ask, Card card) {
        if (!(item.face() instanceof CardView.Finished finished)) {
            return true;
        }
        boolean hasVerdict = ask.elsewhere == null
                ? ask.endedAs(finished.kind())
                : PictureJudge.isCorrection(finished, ask) || card.mayBeForgottenAt(ask.elsewhereAt);
        return hasVerdict && (ask.report == null || item.report() != null || card.mayBeForgottenAt(ask.report.at));
    }

    /** The active request has buttons in each of its chats, except where the platform has turned it down. */
    private void judgeOffer(Ask ask) {
        List<String> chats = new ArrayList<>(ask.chats());
        if (ask.escalatedAt != VirtualTime.NEVER) {
            chats.add(ask.escalationChat());
        }
        Failures failures = new Failures(world, ask);
        boolean anywhere = false;
        for (String chat : chats) {
            List<Card> offering = ask.showings.stream()
                    .map(showing -> showing.card)
                    .filter(card -> card.chat.equals(chat) && card.shown != null)
                    .toList();
            long live = offering.stream()
                    .filter(card -> !card.recalled && card.shown.buttons == ask)
                    .count();
            boolean excused = live < Collections.frequency(chats, chat) && hasCardPastBound(ask, chat);
            anywhere |= live > 0 || excused;
            if (live < Collections.frequency(chats, chat) && !excused && !failures.hasFailed(chat, world.now())) {
                world.breach(
                        chat.equals(ask.run.chat) ? "P8" : "N5",
                        ask.run,
                        world.now(),
                        "no card in " + chat + " offers " + ask);
            }
        }
        if (!anywhere) {
            world.breach("P8", ask.run, world.now(), ask + " waits, though no card offers it");
        } else if (!ReachJudge.hasToldAnApprover(ask) && !failures.hasFailed(ask.run.chat, world.now())) {
            world.breach("P8", ask.run, world.now(), "nobody who may allow " + ask + " has been told of it");
        }
    }

    private boolean hasCardPastBound(Ask ask, String chat) {
        for (Showing showing : ask.showings) {
            Bound bound = showing.card.chat.equals(chat) ? Bound.unseenBy(showing.card) : null;
            if (bound != null) {
                world.reached.add(bound.name());
                return true;
            }
        }
        return false;
    }

    /** A request that ended because of its text leaves word in each chat that refused it, while the chat works. */
    private void judgeNotice(Ask ask) {
        boolean turnedAway = ask.outcome() != null && ask.outcome().cause() == Cause.TOO_LARGE;
        if (!turnedAway && !ask.endedAs(Outcome.Kind.UNDELIVERABLE)) {
            return;
        }
        RunLife run = ask.run;
        List<Write> refusals = run.chats.stream()
                .flatMap(chat -> new Failures(world, ask).in(chat, ask.endedAt()))
                .filter(Write::isRefusedContent)
                .toList();
        boolean neverTried = ask.isOverAMegabyte() || ask.isUnmaskable();
        if (neverTried ? run.cards.size() + Design.MOST_CARDS_OF_A_REQUEST > Design.KEPT_CARDS : refusals.isEmpty()) {
            return;
        }
        if (run.cards.stream().anyMatch(card -> tellsOf(card, ask))) {
            world.reached.add("NOTICE");
        } else if (!Bound.mayHaveLostNotice(ask, world)) {
            world.breach("N9", run, world.now(), "no chat was told that " + ask + " could not be shown");
        }
    }

    /** A file is never left in a chat without word of how its request ended. */
    private void judgeFile(Write file) {
        Ask ask = file.subject;
        if (ask.outcome() != null
                && ask.run.cards.stream().noneMatch(card -> card.chat.equals(file.chat) && tellsOf(card, ask))
                && !Bound.mayHaveLostNotice(ask, world)) {
            world.breach("T6", ask.run, world.now(), "the file of " + ask + " stands alone in " + file.chat);
        }
    }

    private static boolean tellsOf(Card card, Ask ask) {
        return card.shown != null && (card.recalled ? card.opener() == ask : keeps(card, ask));
    }

    private void blame(String rule, Card card, String what) {
        Bound bound = Bound.crossedBy(card, world);
        if (bound != null) {
            world.reached.add(bound.name());
        } else {
            world.breach(rule, card.run, world.now(), card + " " + what);
        }
    }
}
