package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One message in a chat. It is brought to its content one write at a time, because parallel writes land in any order
 * and the platform cannot tell an old one from a new one.
 */
final class Card {
    private static final long NOT_RESTING = -1;

    private final CardContext context;
    private final int number;
    private final CardContent content;
    private final CardWriter writer = new CardWriter();
    private final Pacing pacing;
    private @Nullable String id;
    private boolean gone;
    private Moment wearsOutAt = Moment.END_OF_TIME;
    private long permanentSince = Moment.NEVER;

    /** The version at which permanent failures made the card give up. Any change is worth another try. */
    private long restingAtVersion = NOT_RESTING;

    Card(CardContext context, int number, CardContent content, Pacing pacing) {
        this.context = context;
        this.number = number;
        this.content = content;
        this.pacing = pacing;
    }

    Card successor(History history) {
        return new Card(context, number + 1, new CardContent(context, history), pacing.forNextCard());
    }

    int number() {
        return number;
    }

    @Nullable
    String id() {
        return id;
    }

    CardContent content() {
        return content;
    }

    boolean isInFlight(Write write) {
        return write.equals(writer.inFlight());
    }

    /** A platform stops taking clicks on an old card, and nothing but the card's age says so. */
    boolean needsReplacing(Moment now) {
        return gone || (writer.inFlight() == null && canWearOut() && now.hasReached(wearsOutAt));
    }

    private boolean canWearOut() {
        return id != null && content.awaitingButtons() != null;
    }

    /** Returns whether the card is, or may be, behind its content. */
    boolean owesWrite(Moment now) {
        CardView view = wanted(now);
        return view != null && !writer.shows(view);
    }

    boolean isUpToDate(Moment now) {
        CardView view = wanted(now);
        return view != null && writer.inFlight() == null && writer.shows(view) && !content.isInGap(now);
    }

    /** Returns whether no write is in flight, owed or booked. */
    boolean isIdle(Moment now) {
        return writer.inFlight() == null && !owesWrite(now) && pacing.repaintAt() == Moment.NEVER;
    }

    /** Returns until when a click could still undo the last write. */
    long lingersUntil() {
        return id == null
                ? Moment.LONG_AGO
                : writer.endsAt() + context.timings().of(Timing.LINGER);
    }

    void clicked(Moment now, boolean accepted) {
        pacing.clicked(now, accepted);
        restingAtVersion = NOT_RESTING;
    }

    private @Nullable CardView wanted(Moment now) {
        return restingAtVersion == context.requests().version() ? null : content.draw(now);
    }

    List<CardResult> timeOut(Moment now) {
        Write write = writer.inFlight();
        if (write == null || now.monotonic() < writer.endsAt()) {
            return List.of();
        }
        return failed(
                now,
                write,
                new WriteResult.Unknown(
                        "the platform did not answer in " + context.timings().of(Timing.WRITE_TIMEOUT) + " ms"));
    }

    /** Returns the write that starts now, if one is due. */
    @Nullable
    Write startIfDue(Moment now) {
        if (writer.inFlight() != null) {
            return null;
        }
        CardView view = wanted(now);
        if (view == null) {
            pacing.dropRepaints();
            return null;
        }
        if (startAt(view) > now.monotonic()) {
            return null;
        }
        if (!mayExist()) {
            wearsOutAt = now.plus(context.lifetime());
        }
        Write write = new Write(
                context.run(), number, writer.nextAttempt(), context.requests().version(), id, view);
        writer.started(write, context.timings().after(now, Timing.WRITE_TIMEOUT));
        pacing.writeStarted(now);
        content.writeStarted(view);
        return write;
    }

    private long startAt(CardView view) {
        return writer.shows(view) ? Math.max(pacing.notBefore(), pacing.repaintAt()) : pacing.notBefore();
    }

    Alarm nextAlarm(Moment now) {
        if (writer.inFlight() != null) {
            return new Alarm(writer.endsAt(), Scheduler.Purpose.TIMEOUT);
        }
        Alarm alarm = canWearOut() ? new Alarm(now.whenReaching(wearsOutAt), Scheduler.Purpose.EXPIRY) : Alarm.NONE;
        CardView view = wanted(now);
        if (view == null) {
            return alarm;
        }
        alarm = alarm.or(
                new Alarm(startAt(view), writer.isRetrying() ? Scheduler.Purpose.RETRY : Scheduler.Purpose.PAUSE));
        return content.isInGap(now) ? alarm.or(new Alarm(content.gapEndsAt(), Scheduler.Purpose.PAUSE)) : alarm;
    }

    List<CardResult> writeEnded(Moment now, Write write, WriteResult result) {
        if (result instanceof WriteResult.Landed landed && id == null) {
            id = landed.cardId();
        }
        if (!isInFlight(write)) {
            endedLate(now, result);
            return List.of();
        }
        if (result instanceof WriteResult.Failure failure) {
            return failed(now, write, failure);
        }
        permanentSince = Moment.NEVER;
        if (writer.landed(now, write)) {
            content.writeLanded(now, write.view());
        }
        return List.of(new CardResult.Landed());
    }

    /** The write had timed out, but was under way until now, and may have landed on top of a newer one. */
    private void endedLate(Moment now, WriteResult result) {
        if (result instanceof WriteResult.Landed) {
            writer.forgetWhatIsShown();
            restingAtVersion = NOT_RESTING;
            pacing.repaintBy(now.monotonic());
        } else if (result instanceof WriteResult.Unknown) {
            pacing.writeEndedUnknown(now);
        }
    }

    private List<CardResult> failed(Moment now, Write write, WriteResult.Failure failure) {
        writer.failed(now, failure);
        if (failure instanceof WriteResult.Unknown) {
            pacing.writeEndedUnknown(now);
        }
        List<CardResult> results = new ArrayList<>(List.of(new CardResult.Failed(failure)));
        switch (failure.kind()) {
            case TRANSIENT -> backOff(now, failure);
            case CARD_GONE -> {
                gone = write.cardId() != null;
                if (!gone) {
                    backOff(now, failure);
                }
            }
            case CONTENT_REFUSED -> {
                switch (content.refused(write.view())) {
                    case RETRY_WITH_LESS -> {}
                    case FAIL_SUBJECT ->
                        results.add(new CardResult.TextRefused(
                                Objects.requireNonNull(context.requests().active()), failure));
                    case NOTHING_LEFT -> results.add(unreachable(now, failure));
                }
            }
            case PERMANENT -> results.add(unreachable(now, failure));
        }
        if (!mayExist()) {
            content.clear();
        }
        return results;
    }

    private CardResult unreachable(Moment now, WriteResult.Failure failure) {
        if (mayExist()) {
            backOff(now, failure);
            permanentSince = Math.min(permanentSince, now.monotonic());
        }
        return new CardResult.Unreachable(failure);
    }

    /** Called once a permanent failure has ended its requests, since their ending is a change of version too. */
    boolean restIfHopeless(Moment now) {
        if (permanentSince > now.monotonic() - context.timings().of(Timing.CARD_GIVE_UP)) {
            return false;
        }
        restingAtVersion = context.requests().version();
        permanentSince = Moment.NEVER;
        writer.resetFailures();
        return true;
    }

    private boolean mayExist() {
        return id != null || writer.hadUnknownResult();
    }

    /** Waits as long as the platform asked, or else by backoff. */
    private void backOff(Moment now, WriteResult.Failure failure) {
        int failures = writer.countFailure();
        long asked = failure instanceof WriteResult.Refused refused ? refused.retryAfterMillis() : 0;
        pacing.holdUntil(asked > 0 ? now.monotonic() + asked : context.backoff().retryAt(now, failures));
    }
}
