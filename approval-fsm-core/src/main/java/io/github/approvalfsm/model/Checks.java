package io.github.approvalfsm.model;

import java.time.Duration;
import java.util.Objects;

/** Refuses bad arguments by name, without repeating their value. */
final class Checks {
    private static final Duration LONGEST = Duration.ofDays(365);

    private Checks() {}

    static String notBlank(String value, String name) {
        if (Objects.requireNonNull(value, () -> name + " is null").isBlank()) {
            throw new IllegalArgumentException(name + " is blank");
        }
        return value;
    }

    static String atMost(int limit, String value, String name) {
        if (Objects.requireNonNull(value, () -> name + " is null").length() > limit) {
            throw new IllegalArgumentException(name + " has " + value.length() + " characters; the limit is " + limit);
        }
        return value;
    }

    static Duration between(Duration shortest, Duration value, String name) {
        Objects.requireNonNull(value, () -> name + " is null");
        if (value.compareTo(shortest) < 0 || value.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(
                    name + " must be between " + shortest.toMillis() + " ms and 365 days, but is " + value);
        }
        return value;
    }
}
