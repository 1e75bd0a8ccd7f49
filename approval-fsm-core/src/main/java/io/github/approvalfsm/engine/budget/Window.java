package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Keeps one declared limit, for the app or for one chat. Keeping to a sliding window also keeps to a fixed one. */
final class Window {
    /** Writes that a person waits for have this much of each window to themselves. */
    private static final int RESERVED_PERCENT = 15;

    private final WriteLimits.Limit limit;
    private final long length;
    private final Deque<Long> placesFreeAt = new ArrayDeque<>();
    private int underWay;
    private long lastUnawaitedAt = Moment.LONG_AGO;

    Window(WriteLimits.Limit limit) {
        this.limit = limit;
        length = limit.window().toMillis();
    }

    static List<Window> allOf(WriteLimits limits, LimitScope scope) {
        return limits.limits().isEmpty()
                ? List.of()
                : limits.limits().stream()
                        .filter(limit -> limit.scope() == scope)
                        .map(Window::new)
                        .toList();
    }

    boolean counts(WriteKind kind) {
        return limit.kinds().contains(kind);
    }

    /** Returns when to look again; {@link Moment#NEVER} means when a write that is under way has ended. */
    long opensAt(long now, Urgency rank) {
        int used = used(now);
        int count = limit.count();
        boolean awaited = rank == Urgency.AWAITED;
        if (used >= (awaited ? count : Math.max(1, (long) count * (100 - RESERVED_PERCENT) / 100))) {
            return placesFreeAt.isEmpty() ? Moment.NEVER : placesFreeAt.element();
        }
        // Writes that can wait are spread out. In one burst they would fill a long window, and stall it until its end.
        return awaited || used < count / 2 ? now : lastUnawaitedAt + length / count;
    }

    int used(long now) {
        while (!placesFreeAt.isEmpty() && placesFreeAt.element() <= now) {
            placesFreeAt.remove();
        }
        return underWay + placesFreeAt.size();
    }

    void take(long now, Urgency rank) {
        underWay++;
        lastUnawaitedAt = rank == Urgency.AWAITED ? lastUnawaitedAt : now;
    }

    void giveBack() {
        underWay--;
    }

    /** Holds the place so long that the next call to use it arrives a whole window after this one did. */
    void end(long now, long leastTravel) {
        underWay--;
        placesFreeAt.add(now + length - leastTravel + 1);
    }
}
