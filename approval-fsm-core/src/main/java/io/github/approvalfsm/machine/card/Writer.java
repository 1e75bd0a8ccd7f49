package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The calls for one card: the turn that it waits for, the write in flight, and the failures in a row. There is one
 * write at a time, because parallel writes land in any order.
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

    Writer(CardContext context, int number, String chat) {
        this.context = context;
        this.number = number;
        this.chat = chat;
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
