package io.github.approvalfsm.simulation;

import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;

/** One call of the messenger. */
final class Write {
    final RunLife run;
    final int number;
    final CardView view;
    final long startedAt;

    /** The idempotency key of a send; null for an update. */
    final String key;

    /** The request whose buttons it carries, or null. */
    final Ask buttons;

    /** For a send, null until it lands. */
    Card card;

    /** False for a send that found its card already there. */
    boolean painted;

    long answeredAt = VirtualTime.NEVER;
    MessengerException.Kind failure;
    long retryAfter;

    /** Whether its failure said that it did not land. */
    boolean refused;

    /** Whether the platform refused it while refusing every content. */
    boolean refusedBlindly;

    Write(RunLife run, String key, Card card, CardView view, long startedAt) {
        this.run = run;
        this.number = run.writes.size() + 1;
        this.key = key;
        this.card = card;
        this.view = view;
        this.startedAt = startedAt;
        this.buttons = view.ticket().isPresent() ? run.byId.get(view.requestId()) : null;
    }

    boolean isSend() {
        return key != null;
    }

    boolean isTo(Card target) {
        return isSend() ? key.equals(target.key) : card == target;
    }

    /** Returns when it was answered or timed out. */
    long endedAt() {
        return Math.min(answeredAt, startedAt + Design.WRITE_TIMEOUT);
    }

    boolean succeeded() {
        return failure == null && answeredAt < startedAt + Design.WRITE_TIMEOUT;
    }

    boolean mayHaveLanded() {
        return !refused || answeredAt > endedAt();
    }

    /** Returns whether it ended with neither a success nor a refusal. */
    boolean isUnknown() {
        return mayHaveLanded() && !succeeded();
    }

    boolean repeatsUnknownSend() {
        return isSend()
                && run.writes.subList(0, number - 1).stream()
                        .anyMatch(earlier -> key.equals(earlier.key) && earlier.isUnknown());
    }

    /** Returns whether its reply proves its picture. A repeated send may be answered with an earlier attempt's card. */
    boolean isConfirmed() {
        return succeeded() && !repeatsUnknownSend();
    }

    /** Returns whether any text of the picture holds {@code part}. */
    boolean mentions(String part) {
        return mentionsOf(part) > 0;
    }

    int mentionsOf(String part) {
        int count = view.text().isPresent() && view.text().get().target().contains(part) ? 1 : 0;
        if (view.face() instanceof CardView.Finished finished
                && finished.comment().kept().contains(part)) {
            count++;
        }
        for (CardView.Past past : view.history()) {
            if (past.summary().kept().contains(part)
                    || past.result().comment().kept().contains(part)) {
                count++;
            }
        }
        return count;
    }

    @Override
    public String toString() {
        return "write " + number;
    }
}
