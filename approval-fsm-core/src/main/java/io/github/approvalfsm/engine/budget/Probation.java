package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.CardRules;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.spi.Scheduler;

/**
 * A chat after a permanent failure. It gets one probe a minute, for five minutes. A write that a person waits for has a
 * probe of its own, so that the first request after someone has mended the setting goes out at once.
 */
final class Probation {
    private final long endsAt;
    private long lastFailureAt;
    private long nextProbeAt;
    private long nextAwaitedProbeAt;

    Probation(long now) {
        endsAt = now + CardRules.PERMANENT_FAILURE_GIVE_UP;
        nextProbeAt = now + CardRules.PERMANENT_FAILURE_PROBE;
        nextAwaitedProbeAt = now;
        lastFailureAt = now;
    }

    boolean hasRunOut(long now) {
        return now >= endsAt;
    }

    /** The cards that a failed probe answered for return together a minute later, and must still find it there. */
    boolean canBeForgotten(long now) {
        return hasRunOut(now) && now - lastFailureAt >= 2 * CardRules.PERMANENT_FAILURE_PROBE;
    }

    void failed(long now) {
        lastFailureAt = now;
    }

    /** The probe of an awaited write stands in for the ordinary one, but not the other way round. */
    Alarm opensAt(Turn turn) {
        return isAwaited(turn)
                ? new Alarm(nextAwaitedProbeAt, Scheduler.Purpose.PAUSE)
                : new Alarm(Math.max(nextProbeAt, nextAwaitedProbeAt), Scheduler.Purpose.RETRY);
    }

    void started(long now, Turn turn) {
        turn.probeOf = this;
        allowNext(turn, now + CardRules.PERMANENT_FAILURE_PROBE);
    }

    /** Only a permanent failure uses a probe up. Any other, or a write that was never made, says nothing of the chat. */
    void giveBack(long now, Turn probe) {
        allowNext(probe, now);
    }

    private void allowNext(Turn like, long at) {
        if (isAwaited(like)) {
            nextAwaitedProbeAt = at;
        } else {
            nextProbeAt = at;
        }
    }

    static boolean isAwaited(Turn turn) {
        return turn.rank == Urgency.AWAITED;
    }
}
