package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.CardRules;
import io.github.approvalfsm.machine.time.Moment;

/**
 * A chat where an update has failed permanently, most likely because the bot was removed. Its other cards would fail
 * too, so updates go one at a time, as probes. New cards are not held back: each request finds out at once, for one call,
 * whether somebody has mended the setting.
 */
final class Probation {
    private static final long SHORTEST_GAP = 1_000;

    private final long since;
    private long lastFailureAt;
    private boolean isProbing;

    Probation(long now) {
        since = now;
        lastFailureAt = now;
    }

    /** The gap doubles up to a minute, so that a fault of one card alone hardly delays the others. */
    long nextProbeAt() {
        long gap = Math.min(Math.max(lastFailureAt - since, SHORTEST_GAP), CardRules.PERMANENT_FAILURE_PROBE);
        return isProbing ? Moment.NEVER : lastFailureAt + gap;
    }

    void setProbing(boolean isProbing) {
        this.isProbing = isProbing;
    }

    void failed(long now) {
        lastFailureAt = now;
    }

    boolean isHopeless(long now) {
        return now - since >= CardRules.PERMANENT_FAILURE_GIVE_UP;
    }

    /** A card that has failed tries again a minute later, so two quiet minutes show that none is still trying. */
    boolean isStale(long now) {
        return now - lastFailureAt >= 2 * CardRules.PERMANENT_FAILURE_PROBE;
    }
}
