package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Scheduler;
import org.jspecify.annotations.Nullable;

/** Brings the card to the current picture, one write at a time, and keeps it there (W1-W5, W7-W9). */
final class CardWriter {
    /** Which undecided requests a failed write makes undeliverable. */
    enum Fallout {
        NONE,
        ACTIVE,
        ALL
    }

    private static final long NOT_RESTING = -1;

    private final Ledger run;
    private final Picture picture;
    private final Pacing pacing = new Pacing();

    private long writes;
    private int cardNumber = 1;
    private boolean sendMayHaveLanded;

    /** Null while nobody knows what the card shows. */
    private @Nullable CardView shown;

    private long renderedVersion;

    private Effect.@Nullable Write inFlight;

    /** When the last write ended; while one is in flight, when it times out. */
    private long writeEndsAt = Step.LONG_AGO;

    private int failures;
    private Moment wearsOutAt = Moment.NEVER;
    private long permanentSince = Step.NEVER;

    /** The version at which permanent failures made the writer give up. Any change is worth another try. */
    private long restingAtVersion = NOT_RESTING;

    CardWriter(Ledger run, Picture picture) {
        this.run = run;
        this.picture = picture;
    }

    long renderedVersion() {
        return renderedVersion;
    }

    boolean isInFlight(Effect.Write write) {
        return write.equals(inFlight);
    }

    /** Returns whether the card is, or may be, behind the picture. */
    boolean owesWrite() {
        CardView view = picture.draw();
        return view != null && restingAtVersion != run.version && !view.equals(shown);
    }

    /** Returns whether no write is in flight, owed or scheduled. */
    boolean isIdle() {
        return inFlight == null && !owesWrite() && pacing.repaintAt() == Step.NEVER;
    }

    /** Returns until when a click could still undo the last write. */
    long lingersUntil() {
        return run.cardId == null ? Step.LONG_AGO : writeEndsAt + run.millis(Timing.LINGER);
    }

    void clicked(boolean accepted) {
        pacing.clicked(run, accepted);
        restingAtVersion = NOT_RESTING;
    }

    /** Starts the write that is due, and asks for a tick when the next thing is. */
    void advance() {
        if (inFlight != null && run.now >= writeEndsAt) {
            String error = "the platform did not answer in " + run.millis(Timing.WRITE_TIMEOUT) + " ms";
            fail(inFlight, WriteFailure.unknown(error));
        }
        if (inFlight == null) {
            replaceIfWornOut();
            startOrWait();
        }
        if (inFlight != null) {
            run.wakeAt(writeEndsAt, Scheduler.Purpose.TIMEOUT);
        }
    }

    /** A platform stops taking clicks on an old card, and nothing but the card's age says so. */
    private void replaceIfWornOut() {
        if (run.cardId != null && picture.hasRequestToAsk()) {
            if (run.moment().hasReached(wearsOutAt)) {
                forgetCard();
            } else {
                run.wakeAt(run.moment().whenReaching(wearsOutAt), Scheduler.Purpose.EXPIRY);
            }
        }
    }

    private void startOrWait() {
        CardView view = picture.draw();
        if (view == null || restingAtVersion == run.version) {
            pacing.dropRepaints();
            return;
        }
        boolean owed = !view.equals(shown);
        long startAt = owed ? pacing.notBefore() : Math.max(pacing.notBefore(), pacing.repaintAt());
        if (!owed && !picture.isInGap()) {
            renderedVersion = run.version;
        }
        if (startAt <= run.now) {
            inFlight = new Effect.Write(run.id, ++writes, run.version, cardNumber, run.cardId, view);
            writeEndsAt = run.after(Timing.WRITE_TIMEOUT);
            if (run.cardId == null && !sendMayHaveLanded) {
                wearsOutAt = run.moment().plus(run.settings.cardLifetime);
            }
            pacing.writeStarted(run);
            picture.writeStarted(view);
            run.emit(inFlight);
            return;
        }
        run.wakeAt(startAt, failures > 0 ? Scheduler.Purpose.RETRY : Scheduler.Purpose.PAUSE);
        if (picture.isInGap()) {
            run.wakeAt(picture.gapEndsAt(), Scheduler.Purpose.PAUSE);
        }
    }

    void succeeded(Effect.Write write, String cardId) {
        noteIfStale(write);
        if (!isOnThisCard(write)) {
            return;
        }
        if (run.cardId == null) {
            run.cardId = cardId;
        }
        if (!isInFlight(write)) {
            // It timed out and landed after all, perhaps on top of a newer write.
            shown = null;
            restingAtVersion = NOT_RESTING;
            pacing.repaintBy(run.now);
            return;
        }
        endWrite();
        endFailures();
        run.lastDeliveryAt = run.wall;
        run.lastCardError = null;
        // The platform may have answered a repeated send with the first attempt's card and content.
        if (write.cardId() != null || !sendMayHaveLanded) {
            shown = write.view();
            picture.writeLanded(shown);
        }
    }

    Fallout failed(Effect.Write write, WriteFailure failure) {
        noteIfStale(write);
        if (isInFlight(write)) {
            return fail(write, failure);
        }
        if (isOnThisCard(write) && failure.mayHaveLanded()) {
            // It timed out, but was under way until now and may have landed only just.
            pacing.writeFailed(run);
        }
        return Fallout.NONE;
    }

    private Fallout fail(Effect.Write write, WriteFailure failure) {
        endWrite();
        shown = null;
        if (failure.mayHaveLanded()) {
            sendMayHaveLanded = true;
            pacing.writeFailed(run);
        }
        run.lastCardError = failure.error();
        run.audit(new AuditEvent.WriteFailed(run.id, run.instant(), failure.kind(), failure.error()));
        Fallout fallout = switch (failure.kind()) {
            case TRANSIENT -> retryLater(failure.retryAfterMillis());
            case CARD_GONE -> cardGone(write);
            case CONTENT_REFUSED ->
                switch (picture.refused(write.view())) {
                    case RETRY_WITH_LESS -> Fallout.NONE;
                    case FAIL_SUBJECT -> Fallout.ACTIVE;
                    case NONE -> permanent();
                };
            case PERMANENT -> permanent();
        };
        if (run.cardId == null && !sendMayHaveLanded) {
            picture.forgetCard();
        }
        return fallout;
    }

    private Fallout retryLater(long retryAfterMillis) {
        backOff(retryAfterMillis);
        return Fallout.NONE;
    }

    private Fallout cardGone(Effect.Write write) {
        if (write.cardId() != null) {
            forgetCard();
        } else {
            backOff(0);
        }
        return Fallout.NONE;
    }

    private Fallout permanent() {
        if (run.cardId != null || sendMayHaveLanded) {
            backOff(0);
            permanentSince = Math.min(permanentSince, run.now);
        }
        return Fallout.ALL;
    }

    /** Called once a permanent failure has ended its requests, since their ending is a change of version too. */
    void restIfHopeless() {
        if (permanentSince <= run.now - run.millis(Timing.CARD_GIVE_UP)) {
            restingAtVersion = run.version;
            endFailures();
            run.emit(Effect.Notice.CARD_GIVEN_UP);
        }
    }

    /** From here on, the next write is the send of a new card. */
    void forgetCard() {
        run.cardId = null;
        cardNumber++;
        sendMayHaveLanded = false;
        shown = null;
        inFlight = null;
        endFailures();
        pacing.dropRepaints();
        picture.forgetCard();
    }

    /** Waits as long as the platform asked, or by backoff if that is zero. */
    private void backOff(long retryAfterMillis) {
        failures++;
        pacing.holdUntil(retryAfterMillis > 0 ? run.now + retryAfterMillis : run.afterBackoff(failures));
    }

    private void endWrite() {
        inFlight = null;
        writeEndsAt = run.now;
    }

    private void endFailures() {
        failures = 0;
        permanentSince = Step.NEVER;
    }

    private boolean isOnThisCard(Effect.Write write) {
        return write.run().equals(run.id) && write.cardNumber() == cardNumber;
    }

    private void noteIfStale(Effect.Write write) {
        if (!isInFlight(write) || write.version() != run.version) {
            run.emit(Effect.Notice.STALE_RESULT);
        }
    }
}
