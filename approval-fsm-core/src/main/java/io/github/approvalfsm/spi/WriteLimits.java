package io.github.approvalfsm.spi;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What a platform takes, as its messenger declares it. Immutable; each method returns a changed copy. */
public final class WriteLimits {
    private static final Duration LONGEST_WINDOW = Duration.ofDays(1);
    private static final WriteLimits NONE = new WriteLimits(List.of(), true);

    /**
     * At most {@code count} writes of these kinds together in any {@code window}, for each app, chat or card.
     *
     * @param scope what is counted together
     * @param count at least 1
     * @param window from 1 ms to a day
     * @param kinds at least one
     */
    public record Limit(LimitScope scope, int count, Duration window, Set<WriteKind> kinds) {
        /** Refuses a limit that could never let a write through. */
        public Limit {
            Objects.requireNonNull(scope, "scope is null");
            kinds = Set.copyOf(kinds);
            if (count < 1) {
                throw new IllegalArgumentException("count must be at least 1, but is " + count);
            }
            if (window.compareTo(Duration.ofMillis(1)) < 0 || window.compareTo(LONGEST_WINDOW) > 0) {
                throw new IllegalArgumentException("window must be between 1 ms and a day, but is " + window);
            }
            if (kinds.isEmpty()) {
                throw new IllegalArgumentException("kinds is empty");
            }
            if (scope == LimitScope.CARD && !kinds.contains(WriteKind.UPDATE)) {
                throw new IllegalArgumentException(
                        "a limit for each card must count UPDATE, the only write that a card repeats");
            }
        }
    }

    private final List<Limit> limits;
    private final boolean clicksUndoWrites;

    private WriteLimits(List<Limit> limits, boolean clicksUndoWrites) {
        this.limits = limits;
        this.clicksUndoWrites = clicksUndoWrites;
    }

    /** Declares no limit, so that nothing waits until a write is refused. It assumes that clicks can undo writes. */
    public static WriteLimits none() {
        return NONE;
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
     * traffic. Counts are rounded down, and where less than one write would be left, the window grows instead, up to
     * a day.
     *
     * @throws IllegalArgumentException unless the share is from 0.01 to 1
     */
    public WriteLimits share(double share) {
        if (!(share >= 0.01 && share <= 1)) {
            throw new IllegalArgumentException("share must be between 0.01 and 1, but is " + share);
        }
        return new WriteLimits(
                limits.stream().map(limit -> shareOf(limit, share)).toList(), clicksUndoWrites);
    }

    private static Limit shareOf(Limit limit, double share) {
        if (limit.scope() == LimitScope.CARD) {
            return limit;
        }
        double count = limit.count() * share;
        Duration window = count >= 1
                ? limit.window()
                : Duration.ofMillis((long) Math.ceil(limit.window().toMillis() / count));
        return new Limit(
                limit.scope(),
                Math.max(1, (int) count),
                Collections.min(List.of(window, LONGEST_WINDOW)),
                limit.kinds());
    }

    /**
     * Declares that a click never undoes or locks out a write. The engine then answers a click at once, with one write,
     * in place of a pause and two.
     */
    public WriteLimits withoutClickRepaints() {
        return new WriteLimits(limits, false);
    }

    /** Returns the limits, in the order in which they were added. */
    public List<Limit> limits() {
        return limits;
    }

    /** Returns whether the platform may undo a write that overlaps a click; true by default. */
    public boolean clicksUndoWrites() {
        return clicksUndoWrites;
    }
}
