package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Undecided requests in the order in which they expire. The wall clock can be set, so each clock has its own order. */
final class Deadlines {
    private static final Comparator<Request> BY_MONOTONIC = by(Moment::monotonic);
    private static final Comparator<Request> BY_WALL = by(Moment::wall);

    private final NavigableSet<Request> byMonotonic = new TreeSet<>(BY_MONOTONIC);
    private final NavigableSet<Request> byWall = new TreeSet<>(BY_WALL);

    private static Comparator<Request> by(ToLongFunction<Moment> clock) {
        return Comparator.<Request>comparingLong(
                        request -> clock.applyAsLong(request.pending().deadline()))
                .thenComparingInt(Request::sequence);
    }

    void add(Request request) {
        byMonotonic.add(request);
        byWall.add(request);
    }

    void remove(Request request) {
        byMonotonic.remove(request);
        byWall.remove(request);
    }

    @Nullable
    Request first(Moment now) {
        if (byMonotonic.isEmpty()) {
            return null;
        }
        Request one = byMonotonic.first();
        Request other = byWall.first();
        return now.whenReaching(other.pending().deadline())
                        < now.whenReaching(one.pending().deadline())
                ? other
                : one;
    }
}
