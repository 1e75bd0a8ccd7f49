package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import java.util.Collections;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Requests sorted by a moment of theirs. The wall clock can be set, so each clock has its own order. */
final class TwoClockOrder {
    /** How to sort by each clock. All runs share these. */
    record By(Comparator<Request> monotonic, Comparator<Request> wall) {
        static By moment(Function<Pending, Moment> moment) {
            return new By(clock(moment, Moment::monotonic), clock(moment, Moment::wall));
        }

        private static Comparator<Request> clock(Function<Pending, Moment> moment, ToLongFunction<Moment> clock) {
            return Comparator.<Request>comparingLong(request -> clock.applyAsLong(moment.apply(request.pending())))
                    .thenComparingInt(Request::sequence);
        }
    }

    private static final NavigableSet<Request> NONE = Collections.emptyNavigableSet();

    private final By by;

    // Most runs have nothing queued most of the time, and then keep no trees.
    private NavigableSet<Request> byMonotonic = NONE;
    private NavigableSet<Request> byWall = NONE;

    TwoClockOrder(By by) {
        this.by = by;
    }

    boolean isEmpty() {
        return byMonotonic.isEmpty();
    }

    void add(Request request) {
        if (isEmpty()) {
            byMonotonic = new TreeSet<>(by.monotonic());
            byWall = new TreeSet<>(by.wall());
        }
        byMonotonic.add(request);
        byWall.add(request);
    }

    void remove(Request request) {
        byMonotonic.remove(request);
        byWall.remove(request);
        if (isEmpty()) {
            byMonotonic = NONE;
            byWall = NONE;
        }
    }

    Request firstByMonotonic() {
        return byMonotonic.first();
    }

    Request firstByWall() {
        return byWall.first();
    }
}
