package io.github.approvalfsm.simulation;

import java.time.Instant;
import java.util.PriorityQueue;

/** One queue of everything that will happen, in milliseconds. Ties keep the order of scheduling. */
final class VirtualTime {
    /** Later than anything happens, and safe to add to. */
    static final long NEVER = Long.MAX_VALUE / 4;

    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final int MOST_EVENTS = 200_000;

    private record Event(long at, int order, Runnable task) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return at != other.at ? Long.compare(at, other.at) : Integer.compare(order, other.order);
        }
    }

    private final PriorityQueue<Event> queue = new PriorityQueue<>();
    private long now;
    private int scheduled;

    static long of(Instant instant) {
        return instant.toEpochMilli() - START.toEpochMilli();
    }

    long now() {
        return now;
    }

    Instant instant() {
        return START.plusMillis(now);
    }

    void after(long delay, Runnable task) {
        queue.add(new Event(now + delay, scheduled++, task));
    }

    /** Runs the next event if it is due by {@code limit}, or else moves to the limit. */
    boolean step(long limit) {
        if (scheduled > MOST_EVENTS) {
            throw new IllegalStateException("still busy after " + MOST_EVENTS + " events");
        }
        if (queue.isEmpty() || queue.peek().at > limit) {
            now = Math.max(now, limit);
            return false;
        }
        Event event = queue.remove();
        now = event.at;
        event.task.run();
        return true;
    }

    void advance(long millis) {
        long limit = now + millis;
        while (step(limit)) {}
    }
}
