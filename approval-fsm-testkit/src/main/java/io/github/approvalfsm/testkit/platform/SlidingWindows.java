package io.github.approvalfsm.testkit.platform;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Counts calls against limits of the form "so many in any period of this length". */
public final class SlidingWindows {
    private record Window(String subject, Duration length) {}

    private final Map<Window, Deque<Instant>> admitted = new HashMap<>();

    /** Zero means that the call is admitted, and counted. */
    public synchronized long secondsToWait(String subject, Duration period, int limit, Instant now) {
        Deque<Instant> freeAt = admitted.computeIfAbsent(new Window(subject, period), unused -> new ArrayDeque<>());
        freeAt.removeIf(time -> !time.isAfter(now));
        if (freeAt.size() >= limit) {
            return Duration.between(now, freeAt.getFirst()).minusNanos(1).toSeconds() + 1;
        }
        freeAt.add(now.plus(period));
        return 0;
    }
}
