package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one card does about each kind of failed write: wait, try with less, let its request go, or give up. */
final class Recovery {
    private final CardContext context;
    private final CardContent content;
    private final Message message;
    private final Writer writer;
    private final Pacing pacing;
    private long hopelessSince = Moment.NEVER;

    /** The view that could not be written. Any other is worth another try. */
    private @Nullable CardView gaveUpOn;

    Recovery(CardContext context, CardContent content, Message message, Writer writer, Pacing pacing) {
        this.context = context;
        this.content = content;
        this.message = message;
        this.writer = writer;
        this.pacing = pacing;
    }

    /** Returns whether the card's writes fail in a way that only a person can mend. */
    boolean isProbing() {
        return hopelessSince != Moment.NEVER;
    }

    boolean hasGivenUpOn(CardView view) {
        return view.equals(gaveUpOn);
    }

    void tryAgain() {
        gaveUpOn = null;
    }

    void writeLanded() {
        hopelessSince = Moment.NEVER;
        gaveUpOn = null;
    }

    /** {@code subject} is the entry that the write was about. */
    void writeFailed(Moment now, Write write, Entry subject, WriteResult.Failure failure, List<CardResult> results) {
        boolean ofCard = write.payload() instanceof Write.OfCard;
        MessengerException.Kind kind = failure.kind();
        if (kind == MessengerException.Kind.TRANSIENT
                || (kind == MessengerException.Kind.CARD_GONE && ofCard && write.cardId() == null)) {
            pacing.holdUntil(writer.retryAt(now, failure));
        } else if (!ofCard) {
            subject.fail(new Entry.Failure(Cause.TOO_LARGE, failure.error(), true));
        } else if (kind == MessengerException.Kind.CARD_GONE) {
            message.lose();
        } else if (kind == MessengerException.Kind.PERMANENT) {
            chatIsUnreachable(now, failure, false, results);
        } else if (write.view().ticket().isPresent()) {
            buttonsWereRefused(subject, (WriteResult.Refused) failure);
        } else if (!content.shed(subject)) {
            // Not even a bare face is taken, which counts as a permanent failure of this card alone.
            if (isOffering()) {
                content.last().moveOn();
            }
            probeOrGiveUp(now, failure, false, results);
        }
        content.changed();
    }

    /** Buttons never stand beside part of a request, and the card must keep its earlier requests whole. */
    private void buttonsWereRefused(Entry subject, WriteResult.Refused refusal) {
        if (!subject.isOffered() || (!refusal.tooLarge() && content.shedBesideButtons())) {
            return;
        }
        boolean fileWouldHelp = refusal.tooLarge() && context.rules().takesFiles() && !subject.hasFile();
        if (content.hasHistory() || (fileWouldHelp && message.mayExist())) {
            subject.moveOn();
        } else if (fileWouldHelp) {
            subject.moveTextToFile();
        } else {
            subject.fail(new Entry.Failure(
                    refusal.tooLarge() ? Cause.TOO_LARGE : Cause.UNDELIVERABLE, refusal.error(), true));
        }
    }

    /** {@code forGood} means that the whole chat has been probed long enough. */
    void chatIsUnreachable(Moment now, WriteResult.Failure failure, boolean forGood, List<CardResult> results) {
        if (isOffering()) {
            content.last().fail(new Entry.Failure(Cause.UNDELIVERABLE, failure.error(), false));
            if (writer.chat().equals(context.chat())) {
                results.add(new CardResult.ChatUnreachable(failure.error()));
            }
        }
        probeOrGiveUp(now, failure, forGood, results);
    }

    private boolean isOffering() {
        return !content.isEmpty() && content.last().isOffered();
    }

    private void probeOrGiveUp(Moment now, WriteResult.Failure failure, boolean forGood, List<CardResult> results) {
        hopelessSince = Math.min(hopelessSince, now.monotonic());
        if (!message.mayExist()) {
            message.lose();
        } else if (forGood || now.monotonic() - hopelessSince >= CardRules.PERMANENT_FAILURE_GIVE_UP) {
            content.prune();
            gaveUpOn = content.draw(now);
            hopelessSince = Moment.NEVER;
            pacing.dropRepaints();
            results.add(new CardResult.GivenUp());
        } else {
            pacing.holdUntil(
                    Math.max(writer.retryAt(now, failure), now.monotonic() + CardRules.PERMANENT_FAILURE_PROBE));
        }
    }
}
