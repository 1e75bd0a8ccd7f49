package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import java.util.List;

/** The write rules, as far as the platform can see them. Each card has a writer of its own. */
final class WriteJudge {
    private final World world;

    WriteJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (Card card : run.cards) {
            for (int i = 1; i < card.writes.size(); i++) {
                judgeOrder(card.writes.get(i - 1), card.writes.get(i));
            }
            judgeNeed(card);
            judgeButtonGaps(card);
            card.writes.forEach(this::judgeRefusedText);
        }
        for (Press press : run.presses) {
            if (press.result.isAccepted()) {
                judgePause(press);
            }
            if (press.reachedRun()
                    && press.isGenuine()
                    && press.card.knownAt < press.at
                    && !press.card.mayBeForgottenAt(press.at + Design.CLICK_REPAINT)) {
                judgeRepaint(press, Design.CLICK_PAUSE);
                judgeRepaint(press, Design.CLICK_REPAINT);
            }
        }
        for (Write write : run.writes) {
            if (write.startedAt
                    > Math.min(run.closedAt + world.conditions.cardGiveUp(), run.node.closedAt) + world.lag()) {
                breach("P7", write, "came after its run was given up");
            }
        }
    }

    private void judgeOrder(Write before, Write write) {
        // The engine's clock for a write starts when it is handed to the executor.
        long timedOutAt = before.startedAt - world.lag() + Design.WRITE_TIMEOUT;
        if (write.startedAt < Math.min(before.answeredAt, timedOutAt)) {
            breach("W1", write, "started while " + before + " was in flight");
        } else if (write.startedAt < before.startedAt - world.lag() + Design.WRITE_SPACING) {
            breach("W1", write, "started within 250 ms of " + before);
        } else if (before.retryAfter > 0 && write.startedAt < before.answeredAt + before.retryAfter) {
            breach("W7", write, "ignored the platform's retry-after");
        }
    }

    /** A request gets another card in a chat only for its escalation or new approvers, or when the platform has turned one down. */
    private void judgeNeed(Card card) {
        Ask ask = card.opener();
        if (ask == null) {
            return;
        }
        long places = (card.chat.equals(card.run.chat) ? ask.approverChangesBy(card.first().startedAt) : 0)
                + (card.mayBeOrdinaryCardOf(ask) ? 1 : 0)
                + (card.mayBeEscalationOf(ask) ? 1 : 0);
        long standing = ask.showings.stream()
                .filter(showing ->
                        showing.card.chat.equals(card.chat) && showing.writes.get(0).number < card.first().number)
                .filter(showing -> showing.card.recallNoticedAt > card.first().startedAt)
                .filter(showing -> showing.card.writes.stream()
                        .noneMatch(write -> write.refused
                                && write.failure != MessengerException.Kind.TRANSIENT
                                && write.answeredAt <= card.first().startedAt))
                .count();
        if (standing > 0 && standing >= places) {
            breach("W3", card.first(), "has a new key, though " + ask + " may have its card in that chat");
        }
    }

    private void judgeButtonGaps(Card card) {
        Ask attempted = null;
        long clearedAt = VirtualTime.NEVER;
        for (Write write : card.writes) {
            if (write.buttons == null) {
                if (write.painted && write.failure == null && write.view.face() instanceof CardView.Finished) {
                    clearedAt = Math.min(clearedAt, write.answeredAt);
                }
                continue;
            }
            if (attempted != null && attempted != write.buttons && write.startedAt < clearedAt + Design.BUTTON_GAP) {
                breach("W6", write, "has the buttons of " + write.buttons + " too soon after those of " + attempted);
            }
            if (write.mayHaveLanded()) {
                attempted = write.buttons;
                clearedAt = VirtualTime.NEVER;
            }
        }
    }

    /** A host may call {@code decide} from its own handler of a button, so that pauses every card of the request. */
    private void judgePause(Press press) {
        for (Showing showing : press.sources()) {
            boolean pauses = press.route == Press.Route.DECIDE
                    ? showing.landedAt < press.at
                    : press.isGenuine() && showing.card == press.card;
            for (Write write : pauses ? showing.card.writes : List.<Write>of()) {
                if (write.startedAt > press.at + world.lag() && write.startedAt < press.at + Design.CLICK_PAUSE) {
                    breach("W5", write, "started within 500 ms of an accepted click");
                }
            }
        }
    }

    private void judgeRepaint(Press press, long delay) {
        RunLife run = press.run;
        long dueAt = press.at + delay;
        Write before = null;
        long startedAt = VirtualTime.NEVER;
        for (Write write : press.card.writes) {
            if (write.startedAt >= dueAt) {
                startedAt = write.startedAt;
                break;
            }
            before = write;
        }
        if (startedAt <= dueAt + world.lag() || !before.succeeded() || press.card.recalled) {
            return;
        }
        // A write in flight holds a repaint back, and a later click's repaints stand in for it.
        long freeAt = Math.max(dueAt, Math.max(before.endedAt(), before.startedAt + Design.WRITE_SPACING));
        long lastAt = press.at;
        for (Press other : run.presses) {
            if (other.at > lastAt && other.at <= Math.max(freeAt, lastAt + delay) + world.lag()) {
                lastAt = other.at;
            }
        }
        long readyAt = Math.max(freeAt, lastAt + delay);
        // A write that was dropped in the executor, because its request had just ended, is spaced like any other.
        boolean followsDroppedWrite = world.lag() > 0
                && run.asks.stream()
                        .anyMatch(
                                ask -> Math.abs(ask.undecidedUntil() - readyAt) <= Design.WRITE_SPACING + world.lag());
        // The turn, and then the write, may each wait for the executor.
        long latest = Holdups.freeAt(press.card, readyAt + (followsDroppedWrite ? Design.WRITE_SPACING : 0))
                + 2 * world.lag();
        if (startedAt > latest
                && latest < Math.min(run.node.closingAt, run.closedAt + world.conditions.cardGiveUp())
                && !Bound.wasHopeless(press.card, before.answeredAt, startedAt)
                && Bound.stoppedEarly(press.card, world) != Bound.OUTAGE_PAST_GIVE_UP) {
            world.breach("W5", run, latest, "no repaint came " + delay + " ms after " + press);
        }
    }

    /** A picture that the platform will never take is not tried again, nor is the text of a request that this ended. */
    private void judgeRefusedText(Write refused) {
        if (!refused.isRefusedContent() || refused.refusedBlindly) {
            return;
        }
        Ask ask = refused.buttons;
        boolean endedIt = ask != null
                && refused.items.size() == 1
                && ask.endedAs(Outcome.Kind.UNDELIVERABLE)
                && new Failures(world, ask).in(refused.chat, ask.endedAt()).anyMatch(refused::equals)
                && !ask.hadForgedClick
                && ask.showingOn(refused.card).writes.stream().noneMatch(Write::mayHaveLanded)
                && refused.answeredAt < ask.endedAt() + (ask.showings.size() == 1 ? 1 : 0);
        for (Write write : refused.card.writes) {
            if (write.number > refused.number
                    && (write.view.equals(refused.view)
                            || (endedIt && write.items.get(0).text() != null))) {
                breach("W7", write, "repeats " + refused + ", which was refused for its content");
            }
        }
    }

    private void breach(String rule, Write write, String what) {
        world.breach(rule, write.run, write.startedAt, write + " " + what);
    }
}
