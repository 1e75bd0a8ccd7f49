package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Timing;

/** When a write may start, and when one must even though the picture is the same (W1, W4, W5). */
final class Pacing {
    private long notBefore = Step.LONG_AGO;
    private long lastClickAt = Step.LONG_AGO;
    private long nextRepaintAt = Step.NEVER;
    private long failureRepaintAt = Step.NEVER;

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

    void clicked(Ledger run, boolean accepted) {
        lastClickAt = run.now;
        repaintBy(run.after(Timing.CLICK_PAUSE));
        if (accepted) {
            holdUntil(run.after(Timing.CLICK_PAUSE));
        }
    }

    void writeFailed(Ledger run) {
        failureRepaintAt = run.after(Timing.FAILURE_REPAINT);
    }

    /** Any write serves as every repaint that is due. The last click's repaints cover those of earlier clicks. */
    void writeStarted(Ledger run) {
        holdUntil(run.after(Timing.WRITE_SPACING));
        if (failureRepaintAt <= run.now) {
            failureRepaintAt = Step.NEVER;
        }
        if (nextRepaintAt <= run.now) {
            nextRepaintAt = Math.min(ifAhead(run, Timing.CLICK_PAUSE), ifAhead(run, Timing.CLICK_REPAINT));
        }
    }

    private long ifAhead(Ledger run, Timing afterClick) {
        long at = lastClickAt + run.millis(afterClick);
        return at > run.now ? at : Step.NEVER;
    }

    void dropRepaints() {
        nextRepaintAt = Step.NEVER;
        failureRepaintAt = Step.NEVER;
    }
}
