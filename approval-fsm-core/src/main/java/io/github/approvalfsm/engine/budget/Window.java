package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.util.ArrayDeque;
import java.util.Deque;

/** Keeps one declared limit, for the app or for one chat. Keeping to a sliding window also keeps to a fixed one. */
final class Window {
    /** Writes that a person waits for have this much of each window to themselves. */
    private static final int RESERVED_PERCENT = 15;

    private final WriteLimits.Limit limit;
    private final long length;
    private final Deque<Long> placesFreeAt = new ArrayDeque<>();
    private int underWay;

    Window(WriteLimits.Limit limit) {
        this.limit = limit;
        length = limit.window().toMillis();
    }

    boolean counts(WriteKind kind) {
        return limit.kinds().contains(kind);
    }

    /** Returns when to look again; {@link Moment#NEVER} means when a write that is under way has ended. */
    long opensAt(long now, boolean isUrgent) {
        long places = isUrgent ? limit.count() : Math.max(1, limit.count() * (100L - RESERVED_PERCENT) / 100);
        if (used(now) < places) {
            return now;
        }
        return placesFreeAt.isEmpty() ? Moment.NEVER : placesFreeAt.element();
    }

    int used(long now) {
        while (!placesFreeAt.isEmpty() && placesFreeAt.element() <= now) {
            placesFreeAt.remove();
        }
        return underWay + placesFreeAt.size();
    }

    void take() {
        underWay++;
    }

    void giveBack() {
        underWay--;
    }

    /** The platform counted the call at some moment before its response, so the place stays taken a whole window longer. */
    void end(long now) {
        underWay--;
        placesFreeAt.add(now + length + 1);
    }
}
