package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.util.ArrayDeque;
import java.util.Deque;

/** Keeps one declared limit, for the app or for one chat. Keeping to a sliding window also keeps to a fixed one. */
final class Window {
    /** Writes that a person waits for have this much of each window to themselves. */
    private static final int RESERVED_PERCENT = 15;

    /** Progress goes only while the window is no fuller than this, so that it gives way to a rush of anything else. */
    private static final int PROGRESS_UNTIL_PERCENT = 60;

    /** A window that is no longer than this frees its places soon enough, however they were used. */
    private static final long LONGEST_UNPACED = 10_000;

    /** Paced writes may run ahead of an even pace by this much of the window, so that a few of them need not wait. */
    private static final int LEAD_PERCENT = 5;

    private static final int AWAITED_LEAD_PERCENT = 10;

    private final WriteLimits.Limit limit;
    private final long length;
    private final Deque<Long> placesFreeAt = new ArrayDeque<>();
    private int underWay;

    /** When the writes so far would all have had their time, had they come at the limit's even pace. */
    private long evenAt = Moment.LONG_AGO;

    Window(WriteLimits.Limit limit) {
        this.limit = limit;
        length = limit.window().toMillis();
    }

    boolean counts(WriteKind kind) {
        return limit.kinds().contains(kind);
    }

    /** Returns when to look again; {@link Moment#NEVER} means when a write that is under way has ended. */
    long opensAt(long now, Demand demand) {
        int free = placesFor(demand.rank()) - used(now);
        if (free <= 0) {
            return placesFreeAt.isEmpty() ? Moment.NEVER : placesFreeAt.element();
        }
        int lead = demand.rank() == Urgency.AWAITED ? AWAITED_LEAD_PERCENT : LEAD_PERCENT;
        return isPaced(demand, free) ? Math.max(now, evenAt - length * lead / 100) : now;
    }

    /** Returns how full the window may be, with writes of any rank, before one of this rank must wait. */
    private int placesFor(Urgency rank) {
        return switch (rank) {
            case AWAITED -> limit.count();
            case CHANGE, BACKGROUND -> (int) Math.max(1, limit.count() * (100L - RESERVED_PERCENT) / 100);
            case PROGRESS -> (int) Math.max(1, limit.count() * (long) PROGRESS_UNTIL_PERCENT / 100);
        };
    }

    /**
     * A backlog of updates that took a minute's places at once would leave none for the clicks of that minute. So updates
     * go evenly, except for awaited ones that all fit.
     */
    private boolean isPaced(Demand demand, int free) {
        return demand.kind() == WriteKind.UPDATE
                && length > LONGEST_UNPACED
                && (demand.rank() != Urgency.AWAITED || demand.waiting() > free);
    }

    int used(long now) {
        while (!placesFreeAt.isEmpty() && placesFreeAt.element() <= now) {
            placesFreeAt.remove();
        }
        return underWay + placesFreeAt.size();
    }

    void take(long now) {
        underWay++;
        evenAt = Math.max(evenAt, now) + length / limit.count();
    }

    void giveBack() {
        underWay--;
        evenAt -= length / limit.count();
    }

    /** The platform counted the call at some moment before its response, so the place stays taken a whole window longer. */
    void end(long now) {
        underWay--;
        placesFreeAt.add(now + length + 1);
    }
}
