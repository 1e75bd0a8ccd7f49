package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.machine.time.Timings;

/**
 * The engine's settings, and the platform's traits, that cards follow. Durations are in milliseconds.
 *
 * @param lifetime how long a card takes clicks, or {@link Moment#NEVER}
 * @param spacing the least time between the starts of two writes of a card
 */
public record CardRules(
        Timings timings,
        long lifetime,
        long spacing,
        boolean clicksUndoWrites,
        boolean reminds,
        boolean takesFiles,
        boolean showsTasks) {
    /** Somebody has to change a setting before a permanent failure ends, so it is probed only this often. */
    public static final long PERMANENT_FAILURE_PROBE = 60_000;

    public static final long PERMANENT_FAILURE_GIVE_UP = 5 * PERMANENT_FAILURE_PROBE;
}
