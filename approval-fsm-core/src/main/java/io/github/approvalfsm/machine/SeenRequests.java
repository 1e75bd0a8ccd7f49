package io.github.approvalfsm.machine;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Every request that a run has seen, in order, and the ways to look one up. Most runs ask once or twice and there may
 * be very many of them, so a run is searched until it is long enough to be worth an index.
 */
final class SeenRequests {
    private static final int MOST_SEARCHED = 8;
    private static final Comparator<Request> BY_DEADLINE =
            (a, b) -> a.deadline != b.deadline ? Long.compare(a.deadline, b.deadline) : a.sequence - b.sequence;

    /** A decided request stays in the deadline queue until it surfaces, so that deciding never searches it. */
    private record Index(Map<String, Request> byId, Queue<Request> byDeadline) {
        void add(Request request) {
            byId.put(request.id, request);
            byDeadline.add(request);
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
            index = new Index(new HashMap<>(), new PriorityQueue<>(BY_DEADLINE));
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
    Request nextToExpire() {
        Request first = null;
        if (index != null) {
            while ((first = index.byDeadline.peek()) != null && !first.isUndecided()) {
                index.byDeadline.remove();
            }
            return first;
        }
        for (int i = 0; i < size; i++) {
            if (inOrder[i].isUndecided() && (first == null || inOrder[i].deadline < first.deadline)) {
                first = inOrder[i];
            }
        }
        return first;
    }

    @Nullable
    Request oldestPending() {
        while (oldestPending < size && inOrder[oldestPending].hasEnded()) {
            oldestPending++;
        }
        return withSequence(oldestPending + 1L);
    }
}
