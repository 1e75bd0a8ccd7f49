package io.github.approvalfsm.simulation;

import java.util.stream.LongStream;

/**
 * A click may undo a write, and a write whose result is unknown may land late. So each earns a repaint of the card, on
 * time, and nothing else does.
 */
final class RepaintJudge {
    private final World world;

    RepaintJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (Card card : run.cards) {
            for (int i = 1; i < card.writes.size(); i++) {
                Write before = card.writes.get(i - 1);
                Write write = card.writes.get(i);
                if (before.isConfirmed() && before.view.equals(write.view) && !isEarned(before, write)) {
                    world.breach("W4", run, write.startedAt, write + " is a repaint that nothing earned");
                }
            }
        }
        for (Press press : run.presses) {
            if (press.result.isAccepted()) {
                press.sources().forEach(card -> judgePause(press, card));
            }
            if (press.reachedRun()
                    && press.isGenuine()
                    && press.card.knownAt < press.at
                    && !press.card.mayBeForgottenAt(press.at + Design.CLICK_REPAINT)) {
                judgeRepaint(press, Design.CLICK_PAUSE);
                judgeRepaint(press, Design.CLICK_REPAINT);
            }
        }
    }

    /** Any write serves as every repaint that is due, so this one's reason must have come due since the last. */
    private boolean isEarned(Write before, Write repaint) {
        LongStream afterClicks = repaint.run.presses.stream()
                .filter(press -> mayUndo(press, repaint.card))
                .flatMapToLong(press -> LongStream.of(press.at + Design.CLICK_PAUSE, press.at + Design.CLICK_REPAINT));
        LongStream afterUnknownWrites = repaint.card.writes.stream()
                .filter(Write::isUnknown)
                .flatMapToLong(write -> LongStream.of(
                        write.endedAt() + Design.FAILURE_REPAINT,
                        write.refused
                                ? VirtualTime.NEVER
                                : write.resultAt + (write.failure == null ? 0 : Design.FAILURE_REPAINT)));
        return LongStream.concat(afterClicks, afterUnknownWrites)
                .anyMatch(due -> before.startedAt - world.lag() <= due && due <= repaint.startedAt + world.lag());
    }

    /** A typed decision touches no card, and a refused {@code decide} costs no write. */
    private static boolean mayUndo(Press press, Card card) {
        if (!press.isClick()) {
            return press.route == Press.Route.DECIDE && press.result.isAccepted() && press.ask == card.ask;
        }
        return press.card == card || (press.ask == card.ask && (press.card == null || card.knownAt >= press.at));
    }

    /** A host may call {@code decide} from its own handler of a button, so that pauses every card of the request. */
    private void judgePause(Press press, Card card) {
        if (press.route == Press.Route.DECIDE ? card.landedAt < press.at : press.card == card) {
            for (Write write : card.writes) {
                if (write.startedAt > press.at + world.lag() && write.startedAt < press.at + Design.CLICK_PAUSE) {
                    world.breach("W5", press.run, write.startedAt, write + " started in the pause after " + press);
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
        for (Write write : run.writes) {
            if (write.reminder != null && write.card == press.card && write.startedAt <= freeAt) {
                freeAt = Math.max(freeAt, write.endedAt());
            }
        }
        long lastClickAt = press.at;
        for (Press other : run.presses) {
            if (other.at > lastClickAt && other.at <= Math.max(freeAt, lastClickAt + delay) + world.lag()) {
                lastClickAt = other.at;
            }
        }
        long readyAt = Math.max(freeAt, lastClickAt + delay);
        // A write that was dropped in the executor, because its request had just ended, is spaced like any other.
        if (world.lag() > 0 && Math.abs(press.ask.undecidedUntil() - readyAt) <= Design.WRITE_SPACING + world.lag()) {
            readyAt += Design.WRITE_SPACING;
        }
        long latest = Holdups.latestStart(press.card, readyAt, write -> write.reminder != null, world);
        if (startedAt > latest
                && latest < Math.min(run.node.closingAt, run.closedAt + world.conditions.cardGiveUp())
                && !Bound.wasHopeless(press.card, before.resultAt, startedAt)
                && Bound.stoppedEarly(press.card, world) != Bound.OUTAGE_PAST_GIVE_UP) {
            world.breach("W5", run, latest, "no repaint came " + delay + " ms after " + press);
        }
    }
}
