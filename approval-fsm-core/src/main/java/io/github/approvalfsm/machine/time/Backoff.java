package io.github.approvalfsm.machine.time;

import io.github.approvalfsm.model.Timing;
import java.util.SplittableRandom;

/** Spreads retries out, so that runs which failed together do not retry together. A seed fixes every wait. */
public final class Backoff {
    private final Timings timings;
    private long jitter;

    public Backoff(Timings timings, long seed) {
        this.timings = timings;
        jitter = seed;
    }

    /** Returns when to retry: somewhere in the upper half of a window that doubles with each failure. */
    public long retryAt(Moment now, int failures) {
        long least = shortest(timings, failures);
        jitter = new SplittableRandom(jitter).nextLong();
        return now.monotonic() + least + Math.floorMod(jitter, longest(timings, failures) - least + 1);
    }

    public static long shortest(Timings timings, int failures) {
        return Math.max(timings.of(Timing.SHORTEST_BACKOFF), longest(timings, failures) / 2);
    }

    private static long longest(Timings timings, int failures) {
        return (long) Math.min(
                (double) timings.of(Timing.LONGEST_BACKOFF),
                Math.scalb((double) timings.of(Timing.SHORTEST_BACKOFF), failures));
    }
}
