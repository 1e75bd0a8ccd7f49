package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;

/** The write rules, as far as the platform can see them. */
final class WriteJudge {
    private final World world;

    WriteJudge(World world) {
        this.world = world;
    }

    void judge(RunLife run) {
        for (int i = 1; i < run.writes.size(); i++) {
            judgeOrder(run.writes.get(i - 1), run.writes.get(i));
        }
        judgeKeys(run);
        judgeButtonGaps(run);
        for (Press press : run.presses) {
            if (press.result.isAccepted()) {
                judgePause(press);
            }
            if (press.reachedCard() && press.card != null && press.card == run.cardKnownAt(press.at)) {
                judgeRepaint(press, Design.CLICK_PAUSE);
                judgeRepaint(press, Design.CLICK_REPAINT);
            }
        }
        for (Write write : run.writes) {
            if (write.startedAt > Math.min(run.closedAt + Design.GIVE_UP, run.node.closedAt) + world.lag()) {
                breach("P7", write, "came after its run was given up");
            }
            judgeRefusedText(write);
        }
    }

    private void judgeOrder(Write before, Write write) {
        // The engine's clock for a write starts when it is handed to the executor.
        long timedOutAt = before.startedAt - world.lag() + Design.WRITE_TIMEOUT;
        if (write.startedAt < Math.min(before.answeredAt, timedOutAt)) {
            breach("W1", write, "started while " + before + " was in flight");
        } else if (write.startedAt < before.startedAt - world.lag() + Design.WRITE_SPACING) {
            breach("W1", write, "started within 250 ms of " + before);
        } else if (before.retryAfter > 0 && write.startedAt < before.answeredAt + before.retryAfter) {
            breach("W7", write, "ignored the platform's retry-after");
        }
    }

    private void judgeKeys(RunLife run) {
        String key = null;
        long answeredAt = VirtualTime.NEVER;
        for (Write write : run.writes) {
            if (!write.isSend()) {
                continue;
            }
            if (!write.key.equals(key)) {
                if (key != null && answeredAt > write.startedAt) {
                    breach("W3", write, "has a new key, though no card id came back for the last");
                }
                key = write.key;
                answeredAt = VirtualTime.NEVER;
            }
            if (write.failure == null) {
                answeredAt = Math.min(answeredAt, write.answeredAt);
            }
            if (write.card != null && write.card.run != run) {
                breach("P7", write, "found the card of " + write.card.run);
            }
        }
    }

    private void judgeButtonGaps(RunLife run) {
        String key = null;
        Ask attempted = null;
        long clearedAt = VirtualTime.NEVER;
        for (Write write : run.writes) {
            if (write.isSend() && !write.key.equals(key)) {
                key = write.key;
                attempted = null;
            }
            if (write.buttons == null) {
                if (write.painted && write.failure == null && write.view.face() instanceof CardView.Finished) {
                    clearedAt = Math.min(clearedAt, write.answeredAt);
                }
                continue;
            }
            if (attempted != null && attempted != write.buttons && write.startedAt < clearedAt + Design.BUTTON_GAP) {
                breach("W6", write, "has the buttons of " + write.buttons + " too soon after those of " + attempted);
            }
            if (!write.isSend() || write.mayHaveLanded()) {
                attempted = write.buttons;
                clearedAt = VirtualTime.NEVER;
            }
        }
    }

    private void judgePause(Press press) {
        for (Write write : press.run.writes) {
            if (write.startedAt > press.at + world.lag() && write.startedAt < press.at + Design.CLICK_PAUSE) {
                breach("W5", write, "started within 500 ms of an accepted click");
            }
        }
    }

    private void judgeRepaint(Press press, long delay) {
        RunLife run = press.run;
        long dueAt = press.at + delay;
        Write before = null;
        long startedAt = VirtualTime.NEVER;
        for (Write write : run.writes) {
            if (write.startedAt >= dueAt) {
                startedAt = write.startedAt;
                break;
            }
            before = write;
        }
        // A write in flight holds a repaint back, and a later click's repaints stand in for it.
        long freeAt = Math.max(dueAt, Math.max(before.endedAt(), before.startedAt + Design.WRITE_SPACING));
        Press last = press;
        for (Press other : run.presses) {
            if (other.at > last.at && other.at <= Math.max(freeAt, last.at + delay)) {
                last = other;
            }
        }
        long latest = Math.max(freeAt, last.at + delay) + world.lag();
        if (startedAt > latest
                && before.succeeded()
                && !press.card.recalled
                && latest < Math.min(run.node.closingAt, run.closedAt + Design.GIVE_UP)) {
            world.breach("W5", run, latest, "no repaint came " + delay + " ms after " + press);
        }
    }

    private void judgeRefusedText(Write refused) {
        Ask ask = refused.buttons;
        // Only a refusal of the request alone ends it. One with history may be answered in the same millisecond.
        boolean alone =
                refused.view.history().stream().allMatch(past -> past.summary().isEmpty());
        if (ask == null
                || !alone
                || refused.failure != MessengerException.Kind.CONTENT_REFUSED
                || !ask.endedAs(Outcome.Kind.UNDELIVERABLE)
                || ask.endedAt() != refused.answeredAt) {
            return;
        }
        for (Write write : ask.run.writes) {
            if (write.number > refused.number && write.mentions(ask.request.target())) {
                breach("W7", write, "repeats the refused text of " + ask);
            }
        }
    }

    private void breach(String rule, Write write, String what) {
        world.breach(rule, write.run, write.startedAt, write + " " + what);
    }
}
