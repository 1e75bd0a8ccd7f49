package io.github.approvalfsm.machine.time;

import java.time.Instant;
import java.util.Optional;

/**
 * The time of an event by both clocks, in milliseconds. Either clock can fall behind the truth: the monotonic one
 * stands still while the machine is suspended, and the wall clock can be set back.
 *
 * @param monotonic never goes backwards; pauses, retries and timers count by it
 * @param wall since the epoch; people read it on cards and in the audit trail
 */
public record Moment(long monotonic, long wall) {
    /** Later than any time. As a duration, it means for ever. */
    public static final long NEVER = Long.MAX_VALUE;

    /** Earlier than any time, and still safe to add a duration to or subtract from a time. */
    public static final long LONG_AGO = Long.MIN_VALUE / 2;

    public static final Moment END_OF_TIME = new Moment(NEVER, NEVER);

    public Moment plus(long millis) {
        return millis == NEVER ? END_OF_TIME : new Moment(monotonic + millis, wall + millis);
    }

    /** Returns the later time by each clock. */
    public Moment orLater(Moment other) {
        return new Moment(Math.max(monotonic, other.monotonic), Math.max(wall, other.wall));
    }

    /** Returns the earlier time by each clock. */
    public Moment orEarlier(Moment other) {
        return new Moment(Math.min(monotonic, other.monotonic), Math.min(wall, other.wall));
    }

    /** Returns how far apart two times are, by the clock that puts them further apart. */
    public long distanceTo(Moment other) {
        return Math.max(Math.abs(monotonic - other.monotonic), Math.abs(wall - other.wall));
    }

    public Instant instant() {
        return Instant.ofEpochMilli(wall);
    }

    public Optional<Instant> instantUnlessNever() {
        return wall == NEVER ? Optional.empty() : Optional.of(instant());
    }

    /** Returns whether either clock has reached {@code deadline}. */
    public boolean hasReached(Moment deadline) {
        return monotonic >= deadline.monotonic || wall >= deadline.wall;
    }

    /** Returns {@code deadline} with the time that the wall clock will read when it is reached, if both clocks run on. */
    public Moment align(Moment deadline) {
        return deadline.wall == NEVER
                ? END_OF_TIME
                : new Moment(deadline.monotonic, wall + (whenReaching(deadline) - monotonic));
    }

    /** Returns the monotonic time at which the first of the clocks will reach {@code deadline}, if both run on. */
    public long whenReaching(Moment deadline) {
        return deadline.wall == NEVER ? NEVER : Math.min(deadline.monotonic, monotonic + (deadline.wall - wall));
    }
}
