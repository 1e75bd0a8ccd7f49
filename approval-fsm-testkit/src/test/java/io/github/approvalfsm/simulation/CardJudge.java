package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** P5 and P6: no picture ever lies, and once faults stop each card shows the present. */
final class CardJudge {
    /** A failure this close to a give-up time may lose its retry or its repaint. */
    private static final long LAST_CHANCE = Design.FAILURE_REPAINT + Design.WRITE_TIMEOUT;

    private final World world;
    private final Map<String, Ask> byTicket = new HashMap<>();

    CardJudge(World world) {
        this.world = world;
    }

    Set<String> tickets() {
        return byTicket.keySet();
    }

    void judgeEveryPicture(RunLife run) {
        for (Write write : run.writes) {
            CardView view = write.view;
            Ask ask = run.byId.get(view.requestId());
            if (view.text().isPresent()
                    && (ask == null || !isTextOf(ask.request, view.text().get()))) {
                world.breach("P6", run, write.startedAt, write + " shows text that is not " + view.requestId() + "'s");
            }
            if (view.ticket().isPresent()
                    && byTicket.computeIfAbsent(view.ticket().get(), ticket -> ask) != ask) {
                world.breach("P6", run, write.startedAt, write + " carries the ticket of another request");
            }
            boolean isTrue = view.requestId().isEmpty() || wasTrue(view.face(), ask, write.startedAt);
            for (CardView.Past past : view.history()) {
                isTrue &= wasTrue(past.result(), run.byId.get(past.requestId()), write.startedAt);
            }
            if (!isTrue) {
                world.breach("P5", run, write.startedAt, write + " was not true when it started");
            }
        }
    }

    private static boolean isTextOf(ApprovalRequest request, RequestText text) {
        return text.tool().equals(request.tool())
                && text.operation().equals(request.operation())
                && text.target().equals(request.target())
                && text.grantScope().equals(request.grantScope().orElse(""));
    }

    private boolean wasTrue(CardView.Face face, Ask ask, long at) {
        if (ask == null) {
            return false;
        }
        long drawnAt = at - world.lag();
        if (face instanceof CardView.Finished finished) {
            return ask.endedAt() <= at && (ask.endedAs(finished.kind()) || isCorrection(finished, ask));
        } else if (face instanceof CardView.Confirming confirming) {
            return ask.verdict != null && ask.verdict.decision == confirming.decision() && ask.endedAt() >= drawnAt;
        }
        return ask.activatedAt <= at && ask.endedAt() >= drawnAt && (ask.verdict == null || ask.verdict.at >= drawnAt);
    }

    private static boolean isCorrection(CardView.Finished finished, Ask ask) {
        return ask.elsewhere != null
                && finished.kind() == (ask.elsewhere.allows() ? Outcome.Kind.APPROVED : Outcome.Kind.REJECTED);
    }

    /** Called when nothing has happened for long enough. */
    void judgeAtRest(RunLife run) {
        List<Ask> pending =
                run.asks.stream().filter(ask -> ask.outcome() == null).toList();
        Card newest = run.cards.isEmpty() ? null : run.cards.get(run.cards.size() - 1);
        if (newest == null && !pending.isEmpty()) {
            world.breach("P5", run, world.now(), "no card shows " + run.active);
        }
        for (Card card : run.cards) {
            boolean mustAsk = card == newest && !pending.isEmpty();
            boolean isTrue = mustAsk
                    ? !card.recalled && showsPending(card.shown, run.active, pending.size() - 1)
                    : card.recalled || showsEnd(card);
            if (isTrue) {
                continue;
            }
            Bound bound = boundCrossed(card);
            if (bound != null) {
                world.reached.add(bound.name());
            } else {
                world.breach("P5", run, world.now(), card + " rests on " + card.shown.view + "; pending: " + pending);
            }
        }
    }

    private static boolean showsPending(Write shown, Ask active, int waiting) {
        return shown.buttons == active
                && shown.view.face() instanceof CardView.Pending face
                && active.verdict == null
                && shown.view.waiting() == waiting
                && face.required() == active.panel().required()
                && face.offered().contains(Decision.ALLOW_FOR_RUN) == active.offersGrant()
                && face.deadline().map(WallClock::of).orElse(VirtualTime.NEVER) == active.deadline.wall
                && face.votes().equals(active.voters.stream().map(Operator::id).toList());
    }

    /** A replaced card is a record, so it need not learn of a later correction. */
    private static boolean showsEnd(Card card) {
        CardView view = card.shown.view;
        Ask ask = card.run.byId.get(view.requestId());
        return view.face() instanceof CardView.Finished finished
                && view.waiting() == 0
                && (ask == null
                        || ask.elsewhere == null
                        || isCorrection(finished, ask)
                        || card.run.hadLeft(card, VirtualTime.NEVER));
    }

    /** The cases in which P5 is not promised. */
    enum Bound {
        UNNOTICED_RECALL,
        OUTAGE_PAST_GIVE_UP,
        FAULT_AT_SHUTDOWN,
        UNDO_BEFORE_CARD_ID,
        UNDO_ON_REPLACED_CARD
    }

    private static Bound boundCrossed(Card card) {
        RunLife run = card.run;
        if (card.recalled) {
            boolean noticed = run.writes.stream()
                    .anyMatch(write -> write.card == card && write.failure == MessengerException.Kind.CARD_GONE);
            return noticed ? null : Bound.UNNOTICED_RECALL;
        }
        Press undo = card.undoneBy;
        if (undo != null
                && undo.route == Press.Route.CARD
                && run.writes.stream()
                        .noneMatch(write -> write.isTo(card) && write.failure == null && write.answeredAt < undo.at)) {
            return Bound.UNDO_BEFORE_CARD_ID;
        }
        return undo != null && run.hadLeft(card, undo.at) ? Bound.UNDO_ON_REPLACED_CARD : stoppedEarly(card);
    }

    /** Returns why the writer was allowed to leave this card early, or null. */
    private static Bound stoppedEarly(Card card) {
        RunLife run = card.run;
        long failedAt = -VirtualTime.NEVER;
        long hopelessSince = VirtualTime.NEVER;
        for (Write write : run.writes) {
            if (!write.isTo(card)) {
                continue;
            }
            if (write.succeeded()) {
                hopelessSince = VirtualTime.NEVER;
            } else {
                failedAt = Math.max(failedAt, write.failure != null ? write.answeredAt : write.endedAt());
                if (write.failure == MessengerException.Kind.PERMANENT || write.refusedBlindly) {
                    hopelessSince = Math.min(hopelessSince, write.answeredAt);
                }
            }
        }
        long unsettledUntil = failedAt + LAST_CHANCE;
        if (card.undoneBy != null) {
            unsettledUntil = Math.max(unsettledUntil, card.undoneBy.at + Design.CLICK_REPAINT + Design.WRITE_TIMEOUT);
        }
        if (unsettledUntil >= Math.min(run.closedAt, hopelessSince) + Design.GIVE_UP) {
            return Bound.OUTAGE_PAST_GIVE_UP;
        }
        Node node = run.node;
        long waitEnd = node.closingAt + Design.SHUTDOWN_WAIT;
        boolean ranOutOfTime = node.closedAt >= waitEnd
                && !run.writes.isEmpty()
                && run.writes.get(run.writes.size() - 1).endedAt() + Design.CLICK_PAUSE >= waitEnd;
        return unsettledUntil >= node.closingAt || ranOutOfTime ? Bound.FAULT_AT_SHUTDOWN : null;
    }
}
