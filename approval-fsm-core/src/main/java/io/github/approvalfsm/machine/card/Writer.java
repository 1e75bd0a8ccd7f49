package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Scheduler;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The calls for one card or one reminder: the turn that it waits for, the write in flight, and the failures in a row.
 * There is one write at a time, because parallel writes land in any order.
 */
final class Writer {
    private final CardContext context;
    private final int number;
    private final String chat;
    private @Nullable TurnWanted waitingFor;
    private @Nullable Write inFlight;
    private long attempts;
    private int failures;

    /** When the last write ended; while one is in flight, when it times out. */
    private long endsAt = Moment.LONG_AGO;

    Writer(CardContext context, int number, String chat) {
        this.context = context;
        this.number = number;
        this.chat = chat;
    }

    int number() {
        return number;
    }

    String chat() {
        return chat;
    }

    boolean isBusy() {
        return inFlight != null;
    }

    boolean isInFlight(Write write) {
        return write.equals(inFlight);
    }

    boolean isWritingOtherThan(CardView view) {
        return inFlight != null
                && inFlight.payload() instanceof Write.OfCard card
                && !card.view().equals(view);
    }

    boolean isWaiting() {
        return waitingFor != null;
    }

    long endsAt() {
        return endsAt;
    }

    /** Brings the turn that it waits for in line with {@code wanted}, which is null if no write is due. */
    void want(@Nullable TurnWanted wanted, List<CardResult> results) {
        if (!Objects.equals(wanted, waitingFor)) {
            waitingFor = wanted;
            results.add(wanted == null ? new CardResult.DropTurn(number) : new CardResult.AskTurn(number, wanted));
        }
    }

    /** Returns whether a turn that has come is for the write that is due. */
    boolean waitsFor(@Nullable TurnWanted due) {
        return due != null && waitingFor != null && waitingFor.kind() == due.kind();
    }

    void turnDenied() {
        waitingFor = null;
    }

    CardResult start(Moment now, @Nullable String cardId, Write.Payload payload) {
        waitingFor = null;
        inFlight =
                new Write(context.run(), number, ++attempts, context.requests().version(), chat, cardId, payload);
        endsAt = context.timings().after(now, Timing.WRITE_TIMEOUT);
        return new CardResult.Start(inFlight);
    }

    /** Returns the write in flight if its time is up. */
    @Nullable
    Write overdue(Moment now) {
        return now.monotonic() >= endsAt ? inFlight : null;
    }

    WriteResult timeout() {
        return new WriteResult.Unknown(
                "the platform did not answer in " + context.timings().of(Timing.WRITE_TIMEOUT) + " ms");
    }

    CardResult end(Moment now, WriteResult result) {
        inFlight = null;
        endsAt = now.monotonic();
        failures = result instanceof WriteResult.Landed ? 0 : failures;
        return new CardResult.Ended(number, result);
    }

    /** Counts a failure, and returns when to try again: as the platform asked, or else by backoff. */
    long retryAt(Moment now, WriteResult.Failure failure) {
        failures++;
        long asked = failure instanceof WriteResult.Refused refused ? refused.retryAfterMillis() : 0;
        return asked > 0 ? now.monotonic() + asked : context.backoff().retryAt(now, failures);
    }

    /** Gives up the turn that it waits for or is using. */
    void stop(List<CardResult> results) {
        if (isBusy() || isWaiting()) {
            results.add(new CardResult.DropTurn(number));
        }
        inFlight = null;
        waitingFor = null;
    }

    /** While it waits for a turn the budget keeps the time, so only {@code dueAt} and a timeout need an alarm. */
    Alarm nextAlarm(long dueAt, Scheduler.Purpose purpose) {
        if (isBusy()) {
            return new Alarm(endsAt, Scheduler.Purpose.TIMEOUT);
        }
        return isWaiting() ? Alarm.NONE : new Alarm(dueAt, failures > 0 ? Scheduler.Purpose.RETRY : purpose);
    }
}
