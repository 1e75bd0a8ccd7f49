package io.github.approvalfsm.testkit.platform;

import java.time.Duration;

/** Checks the durations that a builder is given. */
public final class Durations {
    private Durations() {}

    public static Duration notNegative(Duration value, String name) {
        if (value.isNegative()) {
            throw new IllegalArgumentException(name + " is negative: " + value);
        }
        return value;
    }
}
