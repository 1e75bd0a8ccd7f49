package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Timing;

/**
 * When one message may next be written, and when it must be repainted. A repaint writes the same content again, in case
 * a click or a straggling write has undone it. All times are monotonic.
 */
final class Pacing {
    private final WriterContext shared;
    private long notBefore;
    private long repaintAt = Moment.NEVER;
    private long repaintAfterLostResultAt = Moment.NEVER;
    private long lastClickAt = Moment.LONG_AGO;
    private int failuresInARow;
    private long refusedSince = Moment.NEVER;

    Pacing(WriterContext shared, long notBefore) {
        this.shared = shared;
        this.notBefore = notBefore;
    }

    long nextChangeAt() {
        return notBefore;
    }

    long nextRepaintAt() {
        return shared.repaints() ? Math.max(notBefore, Math.min(repaintAt, repaintAfterLostResultAt)) : Moment.NEVER;
    }

    /** Unlike {@link #nextRepaintAt}, this counts a repaint that a shutdown skips. */
    boolean owesRepaint() {
        return Math.min(repaintAt, repaintAfterLostResultAt) != Moment.NEVER;
    }

    boolean isRetrying() {
        return failuresInARow > 0;
    }

    void holdUntil(long time) {
        notBefore = Math.max(notBefore, time);
    }

    void repaintBy(long time) {
        repaintAt = Math.min(repaintAt, time);
    }

    /** A platform may undo a write that overlaps a click, even a click that was refused. */
    void clicked(Moment now, boolean accepted) {
        if (shared.rules.clicksUndoWrites()) {
            lastClickAt = now.monotonic();
            long afterPause = lastClickAt + shared.millis(Timing.CLICK_PAUSE);
            repaintBy(afterPause);
            if (accepted) {
                holdUntil(afterPause);
            }
        }
    }

    /** Any write serves as every repaint that is due. The last click's repaints cover those of earlier clicks. */
    void writeStarted(Moment now) {
        holdUntil(now.monotonic() + shared.rules.spacing());
        if (repaintAfterLostResultAt <= now.monotonic()) {
            repaintAfterLostResultAt = Moment.NEVER;
        }
        if (repaintAt <= now.monotonic()) {
            repaintAt = Math.min(ifAhead(now, Timing.CLICK_PAUSE), ifAhead(now, Timing.CLICK_REPAINT));
        }
    }

    private long ifAhead(Moment now, Timing afterClick) {
        long at = lastClickAt + shared.millis(afterClick);
        return at > now.monotonic() ? at : Moment.NEVER;
    }

    void writeLanded() {
        failuresInARow = 0;
        refusedSince = Moment.NEVER;
    }

    /** A write whose result is lost may land much later, on top of a newer one. */
    void resultLost(Moment now) {
        repaintAfterLostResultAt = now.monotonic() + shared.millis(Timing.FAILURE_REPAINT);
    }

    /** Counts a failure, and returns when to try again: as the platform asked, or else by backoff. */
    long countFailure(Moment now, WriteResult.Failure failure) {
        failuresInARow++;
        long asked = failure instanceof WriteResult.Refused refused ? refused.retryAfterMillis() : 0;
        return asked > 0 ? now.monotonic() + asked : shared.backoff.retryAt(now, failuresInARow);
    }

    boolean hasBeenRefusedTooLong(Moment now) {
        return refusedSince <= now.monotonic() - CardRules.PERMANENT_FAILURE_GIVE_UP;
    }

    /** Only a person can mend such a failure, so it is tried again rarely. */
    void refusedForGood(Moment now, WriteResult.Failure failure) {
        refusedSince = Math.min(refusedSince, now.monotonic());
        holdUntil(Math.max(countFailure(now, failure), now.monotonic() + CardRules.PERMANENT_FAILURE_PROBE));
    }

    void givenUp() {
        refusedSince = Moment.NEVER;
        repaintAt = Moment.NEVER;
        repaintAfterLostResultAt = Moment.NEVER;
    }
}
