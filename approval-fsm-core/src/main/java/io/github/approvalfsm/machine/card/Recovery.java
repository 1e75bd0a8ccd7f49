package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one card does about each kind of failed write: wait, try with less, let its request go, or give up. */
final class Recovery {
    /** Why the card cannot offer its request: the platform refuses either the content or the whole chat. */
    record Failure(Cause cause, String error, boolean isOfContent) {}

    @Nullable
    Failure failure;

    /** Whether the request is too large for this card, so that one with a file must take its place. */
    boolean needsFile;

    /** Lasts until the card is clicked, or its request ends. */
    boolean hasGivenUp;

    /** A reminder is retried only after a passing fault, and its failure ends nothing. */
    long remindAgainAt = Moment.NEVER;

    private final CardContext context;
    private final Card card;
    private final boolean fileWouldHelp;
    private long failingSince = Moment.NEVER;

    Recovery(CardContext context, Card card, boolean fileWouldHelp) {
        this.context = context;
        this.card = card;
        this.fileWouldHelp = fileWouldHelp;
    }

    /**
     * Returns whether the card should have buttons. A chat that is out of reach may come back, so buttons that may be
     * there are kept up to date for as long as the request waits on another card.
     */
    boolean isOffering() {
        return card.subject.request.isUndecided()
                && !needsFile
                && (failure == null || (!failure.isOfContent() && card.message.mayExist()));
    }

    /** Returns whether the request ended because its text was refused here, which the chat should hear. */
    boolean explainsOutcome() {
        return failure != null
                && failure.isOfContent()
                && card.subject.outcome != null
                && card.subject.outcome.cause() == failure.cause();
    }

    void textWasRefused(Cause cause, String error) {
        failure = new Failure(cause, error, true);
        if (!card.message.mayExist()) {
            card.content.text = Optional.empty();
        }
    }

    void writeLanded(Write write) {
        failingSince = Moment.NEVER;
        failure = write.view().ticket().isPresent() ? null : failure;
    }

    void writeFailed(Moment now, Write write, WriteResult.Failure how) {
        boolean ofFile = write.payload() instanceof Write.OfFile;
        Kind kind = how.kind();
        if (write.payload() instanceof Write.OfReminder) {
            card.message.isGone |= kind == Kind.CARD_GONE;
            remindAgainAt = kind == Kind.TRANSIENT ? card.writer.retryAt(now, how) : Moment.NEVER;
        } else if (kind == Kind.TRANSIENT || (kind == Kind.CARD_GONE && !ofFile && write.cardId() == null)) {
            card.writer.holdUntil(card.writer.retryAt(now, how));
        } else if (ofFile) {
            textWasRefused(Cause.TOO_LARGE, how.error());
        } else if (kind == Kind.CARD_GONE) {
            card.message.isGone = true;
        } else if (kind == Kind.PERMANENT) {
            chatIsUnreachable(now, how, false);
        } else if (write.view().ticket().isEmpty()) {
            if (!card.content.leaveOutMore()) {
                retrySlowly(now, how, false);
            }
        } else if (isOffering()) {
            buttonsWereRefused((WriteResult.Refused) how);
        }
    }

    /** Buttons never stand beside part of a request, so its text stays whole, here or in a file. */
    private void buttonsWereRefused(WriteResult.Refused refusal) {
        if (refusal.tooLarge() && fileWouldHelp) {
            needsFile = true;
            failure = null;
        } else if (refusal.tooLarge() || !card.content.leaveOutMore()) {
            textWasRefused(refusal.tooLarge() ? Cause.TOO_LARGE : Cause.UNDELIVERABLE, refusal.error());
        }
    }

    /** {@code forGood} means that the write budget has tried the chat for long enough. */
    void chatIsUnreachable(Moment now, WriteResult.Failure how, boolean forGood) {
        if (isOffering()) {
            failure = new Failure(Cause.UNDELIVERABLE, how.error(), false);
            if (card.writer.chat.equals(context.chat())) {
                context.results().add(new CardResult.ChatUnreachable(how.error()));
            }
        }
        retrySlowly(now, how, forGood);
    }

    /** Only a person can mend such a failure, but a card that exists may still have buttons to take off. */
    private void retrySlowly(Moment now, WriteResult.Failure how, boolean forGood) {
        failingSince = Math.min(failingSince, now.monotonic());
        if (!card.message.mayExist()) {
            card.message.isGone = true;
        } else if (forGood || now.monotonic() - failingSince >= CardRules.PERMANENT_FAILURE_GIVE_UP) {
            hasGivenUp = true;
            failingSince = Moment.NEVER;
            card.writer.dropRepaints();
            context.results().add(new CardResult.GivenUp());
        } else {
            long nextProbeAt = now.monotonic() + CardRules.PERMANENT_FAILURE_PROBE;
            card.writer.holdUntil(Math.max(card.writer.retryAt(now, how), nextProbeAt));
        }
    }
}
