package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The calls for one card: when the next may start, when one must though the content is the same, the turn that it waits
 * for, and the write in flight. There is one write at a time, because parallel writes land in any order.
 */
final class Writer {
    final int number;

    /** The address that the card is sent to. */
    final String chat;

    @Nullable
    Write inFlight;

    /** When the last write ended; while one is in flight, when it times out. */
    long endsAt = Moment.LONG_AGO;

    private final CardContext context;
    private @Nullable TurnWanted waitingFor;
    private long attempts;
    private int failures;
    private long notBefore = Moment.LONG_AGO;
    private long lastClickAt = Moment.LONG_AGO;
    private long nextRepaintAt = Moment.NEVER;
    private long failureRepaintAt = Moment.NEVER;

    Writer(CardContext context, int number, String chat) {
        this.context = context;
        this.number = number;
        this.chat = chat;
    }

    /** Returns when a change may be written, or else when the next repaint is due. */
    long nextWriteAt(boolean hasChange) {
        return hasChange ? notBefore : Math.max(notBefore, repaintAt());
    }

    long repaintAt() {
        return Math.min(nextRepaintAt, failureRepaintAt);
    }

    void holdUntil(long time) {
        notBefore = Math.max(notBefore, time);
    }

    void repaintBy(long time) {
        nextRepaintAt = Math.min(nextRepaintAt, time);
    }

    /** A platform may undo a write that overlaps a click, even a click that was refused. */
    void clicked(Moment now, boolean accepted) {
        if (!context.rules().clicksUndoWrites()) {
            return;
        }
        lastClickAt = now.monotonic();
        long afterPause = context.rules().timings().after(now, Timing.CLICK_PAUSE);
        repaintBy(afterPause);
        if (accepted) {
            holdUntil(afterPause);
        }
    }

    /** Any write serves as every repaint that is due. The last click's repaints cover those of earlier clicks. */
    private void pace(Moment now) {
        holdUntil(now.monotonic() + context.rules().spacing());
        if (failureRepaintAt <= now.monotonic()) {
            failureRepaintAt = Moment.NEVER;
        }
        if (nextRepaintAt <= now.monotonic()) {
            nextRepaintAt = Math.min(ifAhead(now, Timing.CLICK_PAUSE), ifAhead(now, Timing.CLICK_REPAINT));
        }
    }

    /** Such a write may land much later, on top of a newer one. */
    void writeEndedUnknown(Moment now) {
        failureRepaintAt = context.rules().timings().after(now, Timing.FAILURE_REPAINT);
    }

    private long ifAhead(Moment now, Timing afterClick) {
        long at = lastClickAt + context.millis(afterClick);
        return at > now.monotonic() ? at : Moment.NEVER;
    }

    void dropRepaints() {
        nextRepaintAt = Moment.NEVER;
        failureRepaintAt = Moment.NEVER;
    }

    /** Brings the turn that it waits for in line with {@code wanted}, which is null if no write is due. */
    void want(@Nullable TurnWanted wanted) {
        if (!Objects.equals(wanted, waitingFor)) {
            waitingFor = wanted;
            context.results()
                    .add(wanted == null ? new CardResult.DropTurn(number) : new CardResult.AskTurn(number, wanted));
        }
    }

    boolean waitsFor(WriteKind kind) {
        return waitingFor != null && waitingFor.kind() == kind;
    }

    void start(Moment now, @Nullable String cardId, Write.Payload payload) {
        if (payload instanceof Write.OfCard) {
            pace(now);
        }
        waitingFor = null;
        inFlight = new Write(
                context.journal().run, number, ++attempts, context.journal().version(), chat, cardId, payload);
        endsAt = now.monotonic() + context.millis(Timing.WRITE_TIMEOUT);
        context.results().add(new CardResult.Start(inFlight));
    }

    void end(Moment now, WriteResult result) {
        inFlight = null;
        endsAt = now.monotonic();
        failures = result instanceof WriteResult.Landed ? 0 : failures;
        context.results().add(new CardResult.Ended(number, result));
    }

    /** Counts a failure, and returns when to try again: as the platform asked, or else by backoff. */
    long retryAt(Moment now, WriteResult.Failure failure) {
        failures++;
        long asked = failure instanceof WriteResult.Refused refused ? refused.retryAfterMillis() : 0;
        return asked > 0 ? now.monotonic() + asked : context.backoff().retryAt(now, failures);
    }

    /** Gives up the turn that it waits for or is using. */
    void stop() {
        if (inFlight != null || waitingFor != null) {
            context.results().add(new CardResult.DropTurn(number));
        }
        inFlight = null;
        waitingFor = null;
    }

    /** Returns when its write times out, or its next one is due. A turn that it waits for comes without an alarm. */
    Alarm nextAlarm(Moment now, long dueAt) {
        if (inFlight != null) {
            return new Alarm(endsAt, Scheduler.Purpose.TIMEOUT);
        }
        return dueAt <= now.monotonic()
                ? Alarm.NONE
                : new Alarm(dueAt, failures > 0 ? Scheduler.Purpose.RETRY : Scheduler.Purpose.PAUSE);
    }
}
