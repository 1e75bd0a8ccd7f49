package io.github.approvalfsm.machine.time;

import io.github.approvalfsm.spi.Scheduler;

/** The monotonic time at which something next needs attention, and what it waits for until then. */
public record Alarm(long at, Scheduler.Purpose purpose) {
    public static final Alarm NONE = new Alarm(Moment.NEVER, Scheduler.Purpose.EXPIRY);

    public boolean isSet() {
        return at != Moment.NEVER;
    }

    /** Returns the earlier alarm. In a tie it is the one that virtual time is less free to skip. */
    public Alarm or(Alarm other) {
        return other.at < at || (other.at == at && other.purpose.compareTo(purpose) > 0) ? other : this;
    }
}
