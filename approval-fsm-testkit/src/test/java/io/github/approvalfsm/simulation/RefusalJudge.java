package io.github.approvalfsm.simulation;

import io.github.approvalfsm.spi.MessengerException;

/** S2: a refused write earns no further write, and a send that may have landed is never forgotten. */
final class RefusalJudge {
    private final World world;

    RefusalJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        Write before = null;
        for (Write write : run.writes) {
            if (write.isSend() && write.buttons == null && !write.repeatsUnknownSend()) {
                breach(write, "sends a card that asks nothing, though no attempt can have landed");
            }
            if (before != null && isRepaint(before, write) && !isEarned(before, write)) {
                breach(write, "is a repaint that no click and no unknown write earned");
            }
            before = write;
        }
        if (before != null && before.isSend()) {
            judgeLastSend(before);
        }
    }

    private static boolean isRepaint(Write before, Write write) {
        return !write.isSend() && before.isTo(write.card) && before.isConfirmed() && before.view.equals(write.view);
    }

    /** Any write serves as every repaint that is due, so this one's reason must have come due since the last. */
    private boolean isEarned(Write before, Write repaint) {
        for (Press press : repaint.run.presses) {
            if (isBetween(press.at + Design.CLICK_PAUSE, before, repaint)
                    || isBetween(press.at + Design.CLICK_REPAINT, before, repaint)) {
                return true;
            }
        }
        for (Write write : repaint.run.writes) {
            if (!write.isUnknown()) {
                continue;
            }
            long afterReply = write.failure == null ? 0 : Design.FAILURE_REPAINT;
            if (isBetween(write.endedAt() + Design.FAILURE_REPAINT, before, repaint)
                    || (!write.refused && isBetween(write.answeredAt + afterReply, before, repaint))) {
                return true;
            }
        }
        return false;
    }

    private boolean isBetween(long dueAt, Write before, Write repaint) {
        return before.startedAt - world.lag() <= dueAt && dueAt <= repaint.startedAt + world.lag();
    }

    private void judgeLastSend(Write last) {
        if (!last.isUnknown() && !last.repeatsUnknownSend()) {
            return;
        }
        RunLife run = last.run;
        long hopelessSince = run.closedAt;
        for (Write write : run.writes) {
            if (!last.key.equals(write.key)) {
                continue;
            }
            if (write.failure == null && write.answeredAt != VirtualTime.NEVER) {
                return;
            }
            if (write.failure == MessengerException.Kind.PERMANENT || write.refusedBlindly) {
                hopelessSince = Math.min(hopelessSince, write.answeredAt);
            }
        }
        long retryBy = last.endedAt() + Math.max(last.retryAfter, Design.LONGEST_BACKOFF) + world.lag();
        if (retryBy < Math.min(hopelessSince + Design.GIVE_UP, run.node.closingAt)) {
            breach(last, "was the last attempt of a send that may have landed");
        }
    }

    private void breach(Write write, String what) {
        world.breach("S2", write.run, write.startedAt, write + " " + what);
    }
}
