package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import java.util.Comparator;
import java.util.List;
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

    private final NavigableSet<Request> byMonotonic;
    private final NavigableSet<Request> byWall;

    TwoClockOrder(By by) {
        byMonotonic = new TreeSet<>(by.monotonic());
        byWall = new TreeSet<>(by.wall());
    }

    void add(Request request) {
        byMonotonic.add(request);
        byWall.add(request);
    }

    void remove(Request request) {
        byMonotonic.remove(request);
        byWall.remove(request);
    }

    /** Returns the first request by each clock. */
    List<Request> firsts() {
        return byMonotonic.isEmpty() ? List.of() : List.of(byMonotonic.first(), byWall.first());
    }
}
