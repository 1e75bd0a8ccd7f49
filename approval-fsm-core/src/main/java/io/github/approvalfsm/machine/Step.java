package io.github.approvalfsm.machine;

import io.github.approvalfsm.spi.Scheduler;
import java.util.List;

/**
 * All that one event produced.
 *
 * @param answer for the event's caller
 * @param effects in order
 * @param wakeAt when the machine next needs a tick, or {@link #NEVER}
 * @param purpose what it waits for then
 */
public record Step<T>(T answer, List<Effect> effects, long wakeAt, Scheduler.Purpose purpose) {
    public static final long NEVER = Long.MAX_VALUE;

    /** Earlier than any time, and still safe to add a duration to or subtract from a time. */
    static final long LONG_AGO = Long.MIN_VALUE / 2;
}
