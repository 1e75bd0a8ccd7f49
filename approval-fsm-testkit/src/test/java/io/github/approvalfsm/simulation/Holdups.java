package io.github.approvalfsm.simulation;

import io.github.approvalfsm.spi.MessengerException;
import java.util.function.Predicate;

/** When the write budget had a reason to hold a write back. How well it then shares the turns is not judged here. */
final class Holdups {
    private Holdups() {}

    /** Returns when a write that is due must have started. Its turn, and then the write, may each wait for the executor. */
    static long latestStart(RunLife run, String room, long dueAt, World world) {
        return freeAt(run, room, dueAt) + 2 * world.lag();
    }

    /** The same for a write about a card. The card and its reminder take turns, so it waits for any of these. */
    static long latestStart(Card card, long dueAt, Predicate<Write> isAhead, World world) {
        long latest = latestStart(card.run, card.place.chat(), dueAt, world);
        for (Write write : card.run.writes) {
            if (write.card == card && isAhead.test(write) && write.startedAt <= latest) {
                latest = Math.max(latest, latestStart(card.run, write.room, write.endedAt(), world));
            }
        }
        return latest;
    }

    /** Returns the first time from {@code dueAt} on at which no failure on the run's engine can delay a write. */
    static long freeAt(RunLife run, String room, long dueAt) {
        long free = dueAt;
        for (Write write : run.node.writes) {
            if (write.startedAt > free) {
                break;
            }
            free = write.succeeded() ? free : Math.max(free, holdsUntil(write, room, free));
        }
        return free;
    }

    /** Returns 0 for a failure that is surely forgotten by {@code from}, which spares most of the searching. */
    private static long holdsUntil(Write failed, String room, long from) {
        if (failed.isUnknown() || failed.failure == MessengerException.Kind.TRANSIENT) {
            // The gap after the last slowed write may reach past the end of the slowing.
            long atMost = failed.endedAt() + failed.retryAfter + 2 * Design.SLOWED_AFTER_TROUBLE + Design.SLOWEST_GAP;
            if (atMost <= from) {
                return 0;
            }
            long anywhere = slowsUntil(failed, write -> true) + Design.SLOWEST_GAP;
            return failed.room.equals(room) ? Math.max(anywhere, slowsItsChatUntil(failed)) : anywhere;
        }
        return failed.isPermanentFailure() && failed.kind == Write.Kind.UPDATE && failed.room.equals(room)
                ? probedUntil(failed)
                : 0;
    }

    /** A chat resumes from its own first success. Until then its probes are a backoff apart, even those that are turned down. */
    private static long slowsItsChatUntil(Write failed) {
        long end = slowsUntil(failed, write -> write.room.equals(failed.room)) + Design.SLOWEST_GAP;
        for (Write probe : failed.run.node.writes) {
            if (probe.kind == failed.kind
                    && probe.room.equals(failed.room)
                    && probe.isTurnedDown()
                    && probe.startedAt < failed.endedAt() + Design.SLOWED_AFTER_TROUBLE) {
                end = Math.max(end, probe.startedAt + Design.LONGEST_PROBE_GAP);
            }
        }
        return end;
    }

    /** Writes resume gradually, counted from the first success that follows. */
    private static long slowsUntil(Write failed, Predicate<Write> isInScope) {
        long end = failed.endedAt() + failed.retryAfter + Design.SLOWED_AFTER_TROUBLE;
        for (Write write : failed.run.node.writes) {
            if (write.kind == failed.kind
                    && isInScope.test(write)
                    && write.succeeded()
                    && write.resultAt >= failed.endedAt()
                    && write.resultAt < end) {
                return Math.max(end, write.resultAt + Design.SLOWED_AFTER_TROUBLE);
            }
        }
        return end;
    }

    /** Only a success is sure to end a chat's probes. */
    private static long probedUntil(Write failed) {
        long end = failed.endedAt() + Design.PERMANENT_GIVE_UP;
        for (Write write : failed.run.node.writes) {
            if (write.room.equals(failed.room) && write.resultAt > failed.resultAt && write.startedAt <= end) {
                if (write.succeeded()) {
                    return Math.max(write.resultAt, failed.endedAt() + Design.PERMANENT_PROBE);
                }
                end = Math.max(end, write.endedAt() + Design.PERMANENT_PROBE + Design.WRITE_SPACING);
            }
        }
        return end;
    }
}
