package io.github.approvalfsm.testkit.time;

import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.Scheduler.Purpose;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** A time that stands still until it is moved, and the alarms set on it. */
public final class VirtualClock {
    private static final Instant START = Instant.parse("2030-01-01T09:00:00Z");

    // In a tie, what a wait may not pass comes first, and so hides the rest from it.
    private final NavigableSet<Alarm> alarms = new TreeSet<>(Comparator.comparingLong(Alarm::due)
            .thenComparing(Alarm::purpose, Comparator.reverseOrder())
            .thenComparingLong(Alarm::number));
    private long nanos;
    private long alarmsSet;

    record Alarm(long due, Purpose purpose, long number, Runnable task) {}

    public synchronized long nanos() {
        return nanos;
    }

    public Instant now() {
        return START.plusNanos(nanos());
    }

    public synchronized Scheduler.Timer set(Duration delay, Purpose purpose, Runnable task) {
        Alarm alarm = new Alarm(nanos + Math.max(0, delay.toNanos()), purpose, alarmsSet++, task);
        alarms.add(alarm);
        return () -> cancel(alarm);
    }

    synchronized Optional<Alarm> next() {
        return alarms.isEmpty() ? Optional.empty() : Optional.of(alarms.first());
    }

    /** Moves to {@code alarm} and removes it, unless another thread has cancelled it or set an earlier one. */
    synchronized boolean reach(Alarm alarm) {
        if (alarms.isEmpty() || alarms.first().number() != alarm.number()) {
            return false;
        }
        alarms.remove(alarm);
        nanos = Math.max(nanos, alarm.due());
        return true;
    }

    /** Moves to {@code end}, unless an alarm is due by then. */
    synchronized boolean reach(long end) {
        if (!alarms.isEmpty() && alarms.first().due() <= end) {
            return false;
        }
        nanos = Math.max(nanos, end);
        return true;
    }

    private synchronized void cancel(Alarm alarm) {
        alarms.remove(alarm);
    }
}
