package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.machine.time.Timings;
import io.github.approvalfsm.model.Timing;

/** When a card's next write may start, and when one must even though its content is the same. */
final class Pacing {
    private final Timings timings;
    private long notBefore = Moment.LONG_AGO;
    private long lastClickAt = Moment.LONG_AGO;
    private long nextRepaintAt = Moment.NEVER;
    private long failureRepaintAt = Moment.NEVER;

    Pacing(Timings timings) {
        this.timings = timings;
    }

    /** The card that replaces this one waits as long as this one would have. */
    Pacing forNextCard() {
        Pacing next = new Pacing(timings);
        next.notBefore = notBefore;
        next.lastClickAt = lastClickAt;
        return next;
    }

    long notBefore() {
        return notBefore;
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
        lastClickAt = now.monotonic();
        repaintBy(timings.after(now, Timing.CLICK_PAUSE));
        if (accepted) {
            holdUntil(timings.after(now, Timing.CLICK_PAUSE));
        }
    }

    /** Such a write may land much later, on top of a newer one. */
    void writeEndedUnknown(Moment now) {
        failureRepaintAt = timings.after(now, Timing.FAILURE_REPAINT);
    }

    /** Any write serves as every repaint that is due. The last click's repaints cover those of earlier clicks. */
    void writeStarted(Moment now) {
        holdUntil(timings.after(now, Timing.WRITE_SPACING));
        if (failureRepaintAt <= now.monotonic()) {
            failureRepaintAt = Moment.NEVER;
        }
        if (nextRepaintAt <= now.monotonic()) {
            nextRepaintAt = Math.min(ifAhead(now, Timing.CLICK_PAUSE), ifAhead(now, Timing.CLICK_REPAINT));
        }
    }

    private long ifAhead(Moment now, Timing afterClick) {
        long at = lastClickAt + timings.of(afterClick);
        return at > now.monotonic() ? at : Moment.NEVER;
    }

    void dropRepaints() {
        nextRepaintAt = Moment.NEVER;
        failureRepaintAt = Moment.NEVER;
    }
}
