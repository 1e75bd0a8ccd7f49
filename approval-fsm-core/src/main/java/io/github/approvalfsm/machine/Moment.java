package io.github.approvalfsm.machine;

/**
 * The time of an event by both clocks, in milliseconds. Either clock can fall behind the truth: the monotonic one
 * stands still while the machine is suspended, and the wall clock can be set back.
 *
 * @param monotonic never goes backwards; pauses, retries and timers count by it
 * @param wall since the epoch; people read it on cards and in the audit trail
 */
public record Moment(long monotonic, long wall) {
    public static final Moment NEVER = new Moment(Step.NEVER, Step.NEVER);

    public Moment plus(long millis) {
        return millis == Step.NEVER ? NEVER : new Moment(monotonic + millis, wall + millis);
    }

    /** Returns whether either clock has reached {@code deadline}. */
    public boolean hasReached(Moment deadline) {
        return monotonic >= deadline.monotonic || wall >= deadline.wall;
    }

    /** Returns the monotonic time at which the first of the clocks will reach {@code deadline}, if both run on. */
    public long whenReaching(Moment deadline) {
        return deadline.equals(NEVER) ? Step.NEVER : Math.min(deadline.monotonic, monotonic + (deadline.wall - wall));
    }
}
