package io.github.approvalfsm.machine.time;

import io.github.approvalfsm.model.Timing;
import java.util.SplittableRandom;

/** Spreads retries out, so that runs which failed together do not retry together. A seed fixes every wait. */
public final class Backoff {
    private final Timings timings;
    private final SplittableRandom jitter;

    public Backoff(Timings timings, long seed) {
        this.timings = timings;
        jitter = new SplittableRandom(seed);
    }

    /** Returns when to retry: somewhere in the upper half of a window that doubles with each failure. */
    public long retryAt(Moment now, int failures) {
        long shortest = timings.of(Timing.SHORTEST_BACKOFF);
        long most =
                (long) Math.min((double) timings.of(Timing.LONGEST_BACKOFF), Math.scalb((double) shortest, failures));
        long least = Math.max(shortest, most / 2);
        return now.monotonic() + least + Math.floorMod(jitter.nextLong(), most - least + 1);
    }
}
