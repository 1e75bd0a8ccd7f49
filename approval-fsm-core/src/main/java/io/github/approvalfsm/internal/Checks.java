package io.github.approvalfsm.internal;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Refuses bad arguments by name, without repeating their value. */
public final class Checks {
    private static final Duration LONGEST = Duration.ofDays(365);

    private Checks() {}

    public static String notBlank(String value, String name) {
        if (Objects.requireNonNull(value, () -> name + " is null").isBlank()) {
            throw new IllegalArgumentException(name + " is blank");
        }
        return value;
    }

    public static String atMost(int limit, String value, String name) {
        if (Objects.requireNonNull(value, () -> name + " is null").length() > limit) {
            throw new IllegalArgumentException(name + " has " + value.length() + " characters; the limit is " + limit);
        }
        return value;
    }

    /** Refuses a text that is blank or over the limit. */
    public static String text(int limit, String value, String name) {
        return notBlank(atMost(limit, value, name), name);
    }

    /**
     * Returns words without the white space around them, and ending in {@code …} if they had to be cut. Null gives an
     * empty string. It suits words that only explain a call, such as a comment, which must never make the call fail.
     */
    public static String cut(int limit, @Nullable String words) {
        String whole = words == null ? "" : words.strip();
        if (whole.length() <= limit) {
            return whole;
        }
        int end = limit - 1;
        return whole.substring(0, Character.isLowSurrogate(whole.charAt(end)) ? end - 1 : end) + "…";
    }

    public static Duration between(Duration shortest, Duration value, String name) {
        Objects.requireNonNull(value, () -> name + " is null");
        if (value.compareTo(shortest) < 0 || value.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(
                    name + " must be between " + shortest.toMillis() + " ms and 365 days, but is " + value);
        }
        return value;
    }
}
