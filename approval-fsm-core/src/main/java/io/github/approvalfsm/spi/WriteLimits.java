package io.github.approvalfsm.spi;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a platform takes, as its messenger declares it. Start from {@link #none()}; each method returns a changed copy.
 *
 * @param limits the limits, in the order in which they were added
 * @param clicksUndoWrites whether the platform may undo a write that overlaps a click
 */
public record WriteLimits(List<Limit> limits, boolean clicksUndoWrites) {
    private static final Duration LONGEST_WINDOW = Duration.ofDays(1);

    /** At most {@code count} writes of these kinds together in any {@code window}, for each app, chat or card. */
    public record Limit(LimitScope scope, int count, Duration window, Set<WriteKind> kinds) {
        /** Refuses a limit that could never let a write through. */
        public Limit {
            Objects.requireNonNull(scope, "scope is null");
            kinds = Set.copyOf(kinds);
            require(count >= 1, "count must be at least 1, but is " + count);
            require(
                    window.compareTo(Duration.ofMillis(1)) >= 0 && window.compareTo(LONGEST_WINDOW) <= 0,
                    "window must be between 1 ms and a day, but is " + window);
            require(!kinds.isEmpty(), "kinds is empty");
            require(
                    scope != LimitScope.CARD || kinds.contains(WriteKind.UPDATE),
                    "a limit for each card must count UPDATE, the only write that a card repeats");
        }

        private Limit share(double share) {
            double left = scope == LimitScope.CARD ? count : count * share;
            Duration longer = Duration.ofMillis((long) Math.ceil(window.toMillis() / Math.min(1, left)));
            return new Limit(scope, Math.max(1, (int) left), Collections.min(List.of(longer, LONGEST_WINDOW)), kinds);
        }
    }

    /** Copies the list. */
    public WriteLimits {
        limits = List.copyOf(limits);
    }

    /** Declares no limit, so that nothing waits until a write is refused. It assumes that clicks can undo writes. */
    public static WriteLimits none() {
        return new WriteLimits(List.of(), true);
    }

    /**
     * Adds a limit.
     *
     * @throws IllegalArgumentException if the count is under 1, the window is not from 1 ms to a day, or no kind is given
     */
    public WriteLimits with(LimitScope scope, int count, Duration window, WriteKind... kinds) {
        Limit added = new Limit(scope, count, window, Set.copyOf(List.of(kinds)));
        return new WriteLimits(Stream.concat(limits.stream(), Stream.of(added)).toList(), clicksUndoWrites);
    }

    /**
     * Keeps only a share of each limit of the app and of a chat, and leaves the rest to replicas or to the host's other
     * traffic. Counts are rounded down. Where less than one write would be left, the window grows instead, up to a day.
     *
     * @throws IllegalArgumentException unless the share is from 0.01 to 1
     */
    public WriteLimits share(double share) {
        require(share >= 0.01 && share <= 1, "share must be between 0.01 and 1, but is " + share);
        return new WriteLimits(limits.stream().map(limit -> limit.share(share)).toList(), clicksUndoWrites);
    }

    /** Declares that a click never undoes or locks out a write, so that one write at once can show its result. */
    public WriteLimits withoutClickRepaints() {
        return new WriteLimits(limits, false);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
