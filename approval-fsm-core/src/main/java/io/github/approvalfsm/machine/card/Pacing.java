package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Timing;

/** When a card's next write may start, and when one must even though its content is the same. */
final class Pacing {
    private final CardRules rules;
    private long notBefore = Moment.LONG_AGO;
    private long lastClickAt = Moment.LONG_AGO;
    private long nextRepaintAt = Moment.NEVER;
    private long failureRepaintAt = Moment.NEVER;

    Pacing(CardRules rules) {
        this.rules = rules;
    }

    /** Returns when a change may be written, or else when the next repaint is due. */
    long nextWriteAt(boolean hasChange) {
        return hasChange ? notBefore : Math.max(notBefore, repaintAt());
    }

    long repaintAt() {
        return Math.min(nextRepaintAt, failureRepaintAt);
    }

    void holdUntil(long time) {
        notBefore = Math.max(notBefore, time);
    }

    void repaintBy(long time) {
        nextRepaintAt = Math.min(nextRepaintAt, time);
    }

    /** A platform may undo a write that overlaps a click, even a click that was refused. */
    void clicked(Moment now, boolean accepted) {
        if (!rules.clicksUndoWrites()) {
            return;
        }
        lastClickAt = now.monotonic();
        long afterPause = rules.timings().after(now, Timing.CLICK_PAUSE);
        repaintBy(afterPause);
        if (accepted) {
            holdUntil(afterPause);
        }
    }

    /** Any write serves as every repaint that is due. The last click's repaints cover those of earlier clicks. */
    void writeStarted(Moment now) {
        holdUntil(now.monotonic() + rules.spacing());
        if (failureRepaintAt <= now.monotonic()) {
            failureRepaintAt = Moment.NEVER;
        }
        if (nextRepaintAt <= now.monotonic()) {
            nextRepaintAt = Math.min(ifAhead(now, Timing.CLICK_PAUSE), ifAhead(now, Timing.CLICK_REPAINT));
        }
    }

    /** Such a write may land much later, on top of a newer one. */
    void writeEndedUnknown(Moment now) {
        failureRepaintAt = rules.timings().after(now, Timing.FAILURE_REPAINT);
    }

    private long ifAhead(Moment now, Timing afterClick) {
        long at = lastClickAt + rules.timings().of(afterClick);
        return at > now.monotonic() ? at : Moment.NEVER;
    }

    void dropRepaints() {
        nextRepaintAt = Moment.NEVER;
        failureRepaintAt = Moment.NEVER;
    }
}
