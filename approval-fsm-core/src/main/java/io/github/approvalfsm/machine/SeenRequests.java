package io.github.approvalfsm.machine;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every request that a run has seen, in order, and the ways to look one up. Most runs ask once or twice and there may
 * be very many of them, so a run is searched until it is long enough to be worth an index.
 */
final class SeenRequests {
    private static final int MOST_SEARCHED = 8;
    private static final Comparator<Request> BY_MONOTONIC_DEADLINE = Comparator.<Request>comparingLong(
                    request -> request.deadline.monotonic())
            .thenComparingInt(request -> request.sequence);
    private static final Comparator<Request> BY_WALL_DEADLINE = Comparator.<Request>comparingLong(
                    request -> request.deadline.wall())
            .thenComparingInt(request -> request.sequence);

    /** A decided request stays in the deadline queue until it surfaces, so that deciding never searches it. */
    private record Index(Map<String, Request> byId, Queue<Request> byMonotonic, Queue<Request> byWall) {
        void add(Request request) {
            byId.put(request.id, request);
            byMonotonic.add(request);
            byWall.add(request);
        }
    }

    private Request[] inOrder = new Request[1];
    private int size;
    private int oldestPending;
    private @Nullable Index index;

    int size() {
        return size;
    }

    void add(Request request) {
        if (size == inOrder.length) {
            inOrder = Arrays.copyOf(inOrder, 2 * size);
        }
        inOrder[size++] = request;
        if (index != null) {
            index.add(request);
        } else if (size > MOST_SEARCHED) {
            index = new Index(
                    new HashMap<>(), new PriorityQueue<>(BY_MONOTONIC_DEADLINE), new PriorityQueue<>(BY_WALL_DEADLINE));
            all().forEach(index::add);
        }
    }

    List<Request> all() {
        return Arrays.asList(inOrder).subList(0, size);
    }

    @Nullable
    Request withSequence(long sequence) {
        return sequence >= 1 && sequence <= size ? inOrder[(int) sequence - 1] : null;
    }

    @Nullable
    Request withId(String id) {
        if (index != null) {
            return index.byId.get(id);
        }
        for (int i = 0; i < size; i++) {
            if (inOrder[i].id.equals(id)) {
                return inOrder[i];
            }
        }
        return null;
    }

    /** Returns the undecided request whose deadline is first. */
    @Nullable
    Request nextToExpire(Moment now) {
        List<Request> candidates = index == null
                ? all()
                : Stream.of(index.byMonotonic, index.byWall)
                        .map(SeenRequests::firstUndecided)
                        .flatMap(Optional::stream)
                        .toList();
        return candidates.stream()
                .filter(Request::isUndecided)
                .min(Comparator.<Request>comparingLong(request -> now.whenReaching(request.deadline))
                        .thenComparingInt(request -> request.sequence))
                .orElse(null);
    }

    private static Optional<Request> firstUndecided(Queue<Request> queue) {
        while (!queue.isEmpty() && !queue.element().isUndecided()) {
            queue.remove();
        }
        return Optional.ofNullable(queue.peek());
    }

    @Nullable
    Request oldestPending() {
        while (oldestPending < size && inOrder[oldestPending].hasEnded()) {
            oldestPending++;
        }
        return withSequence(oldestPending + 1L);
    }
}
