package io.github.approvalfsm.simulation;

import io.github.approvalfsm.spi.MessengerException;

/** When the write budget had a reason to hold a write back. How well it then shares the turns is not judged here. */
final class Holdups {
    private Holdups() {}

    /** Returns the first time from {@code dueAt} on at which no failure on the card's engine can delay its write. */
    static long freeAt(Card card, long dueAt) {
        long free = dueAt;
        for (long before = -1; before != free; ) {
            before = free;
            for (Write write : card.run.node.writes) {
                if (write.startedAt > free) {
                    break;
                }
                free = write.succeeded() ? free : Math.max(free, holdsUntil(write, card));
            }
        }
        return free;
    }

    private static long holdsUntil(Write failed, Card card) {
        if (failed.isUnknown() || failed.failure == MessengerException.Kind.TRANSIENT) {
            // The gap after the last slowed write may reach past the end of the slowing.
            return slowsUntil(failed) + Design.SLOWEST_GAP;
        }
        return failed.isPermanentFailure() && failed.chat.equals(card.chat) ? probedUntil(failed) : 0;
    }

    /** Writes resume gradually, counted from the first success that follows. */
    private static long slowsUntil(Write failed) {
        long end = failed.endedAt() + failed.retryAfter + Design.SLOWED_AFTER_TROUBLE;
        for (Write write : failed.run.node.writes) {
            if (write.kind == failed.kind
                    && write.succeeded()
                    && write.answeredAt >= failed.endedAt()
                    && write.answeredAt < end) {
                return Math.max(end, write.answeredAt + Design.SLOWED_AFTER_TROUBLE);
            }
        }
        return end;
    }

    /** Only a success is sure to end a chat's probes. */
    private static long probedUntil(Write failed) {
        long end = failed.endedAt() + Design.PERMANENT_GIVE_UP;
        for (Write write : failed.run.writes) {
            if (write.chat.equals(failed.chat) && write.answeredAt > failed.answeredAt && write.startedAt <= end) {
                if (write.succeeded()) {
                    return Math.max(write.answeredAt, failed.endedAt() + Design.PERMANENT_PROBE);
                }
                end = Math.max(end, write.endedAt() + Design.PERMANENT_PROBE + Design.WRITE_SPACING);
            }
        }
        return end;
    }
}
