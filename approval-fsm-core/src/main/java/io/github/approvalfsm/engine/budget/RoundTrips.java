package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.time.Moment;

/**
 * The platform counts a call when it arrives, and the engine sees only its start and its reply. This estimates how much
 * time surely passes on the way: from one call's arrival to its reply, and from the next call's start to its arrival.
 */
final class RoundTrips {
    // The quickest of a few round trips may be far from the quickest there is, so trust in it grows, to four fifths.
    private static final int SAMPLES_FOR_HALF_TRUST = 10;
    private static final int MOST_SAMPLES = 40;

    private int samples;
    private long firstReplyAt = Moment.NEVER;
    private long quickest = Moment.NEVER;

    /** Calls from before the first reply waited for a connection or a token, so they say nothing about later ones. */
    void succeeded(long begunAt, long now) {
        if (begunAt >= firstReplyAt) {
            quickest = Math.min(quickest, now - begunAt);
            samples = Math.min(samples + 1, MOST_SAMPLES);
        }
        firstReplyAt = Math.min(firstReplyAt, now);
    }

    long leastTravel() {
        return samples == 0 ? 0 : quickest * samples / (samples + SAMPLES_FOR_HALF_TRUST);
    }
}
