package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import java.util.List;

/** One call of the messenger. */
final class Write {
    enum Kind {
        SEND,
        UPDATE,
        FILE,
        REMINDER
    }

    final RunLife run;
    final Kind kind;
    final int number;
    final String chat;
    final long startedAt;

    /** The idempotency key; null for an update. */
    final String key;

    /** The card that it writes or goes under; null for a file. */
    final Card card;

    // Exactly one of these three is set.
    CardView view;
    RequestFile file;
    Reminder reminder;

    /** The requests that its view shows, the subject first. */
    List<Item> items = List.of();

    /** The request that it is about, or null if it does not say. */
    Ask subject;

    /** The request whose buttons it carries, or null. */
    Ask buttons;

    /** The deadline that its buttons print, if that is one timeout from when they were drawn; otherwise null. */
    Moment freshDeadline;

    /** Whether an earlier attempt under its key had ended with nobody knowing how. */
    boolean repeatsUnknownSend;

    /** False for a send that found its message already there. */
    boolean painted;

    long answeredAt = VirtualTime.NEVER;
    MessengerException.Kind failure;
    long retryAfter;

    /** Whether its failure said that it did not land. */
    boolean refused;

    /** Whether the platform refused it while refusing every content. */
    boolean refusedBlindly;

    boolean tooLarge;

    Write(RunLife run, Kind kind, String chat, String key, Card card, long startedAt) {
        this.run = run;
        this.kind = kind;
        this.number = run.writes.size() + 1;
        this.chat = chat;
        this.key = key;
        this.card = card;
        this.startedAt = startedAt;
    }

    void draws(CardView picture) {
        view = picture;
        items = Item.allOf(picture, run);
        subject = items.get(0).ask();
        buttons = picture.ticket().isPresent() ? subject : null;
        repeatsUnknownSend = isSend() && card.writes.stream().anyMatch(Write::isUnknown);
    }

    boolean isSend() {
        return kind == Kind.SEND;
    }

    CardView.Pending pending() {
        return (CardView.Pending) view.face();
    }

    long printedDeadline() {
        return pending().deadline().map(WallClock::of).orElse(VirtualTime.NEVER);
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

    /** Returns whether its reply proves its picture. A repeated send may be answered with an earlier attempt's card. */
    boolean isConfirmed() {
        return succeeded() && !repeatsUnknownSend;
    }

    boolean isRefusedContent() {
        return failure == MessengerException.Kind.CONTENT_REFUSED;
    }

    boolean isPermanentFailure() {
        return failure == MessengerException.Kind.PERMANENT;
    }

    /** Returns how many texts of the picture or the file hold {@code part}. */
    int mentionsOf(String part) {
        if (view == null) {
            return file != null && file.content().contains(part) ? 1 : 0;
        }
        int count = view.origin().contains(part) ? 1 : 0;
        for (Item item : items) {
            count += item.mentionsOf(part);
        }
        return count;
    }

    @Override
    public String toString() {
        return "write " + number;
    }
}
