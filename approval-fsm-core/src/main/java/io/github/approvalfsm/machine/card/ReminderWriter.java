package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The one reminder of the active request. It goes under a card that has shown the request, and its failure ends nothing. */
final class ReminderWriter {

    private final CardContext context;
    private final Offer.Place under;
    private final Writer writer;
    private long dueAt;

    ReminderWriter(CardContext context, int number, Offer.Place under) {
        this.context = context;
        this.under = under;
        writer = new Writer(context, number, under.card().writer().chat());
        dueAt = dueAt(context, under);
    }

    /** Returns the card under which the reminder is due first. */
    static Offer.Place firstDue(CardContext context, Offer offer) {
        return Collections.min(offer.places(), Comparator.comparingLong(place -> dueAt(context, place)));
    }

    /** Returns when a reminder under this card is due, or {@link Moment#NEVER} if it could not go there. */
    static long dueAt(CardContext context, Offer.Place place) {
        boolean possible = place.entry().isOffered()
                && place.entry().isShown()
                && place.card().message().id() != null;
        return possible
                ? place.entry().shownAt()
                        + context.timings().of(place.byEdit() ? Timing.REMINDER_AFTER_EDIT : Timing.REMINDER)
                : Moment.NEVER;
    }

    Writer writer() {
        return writer;
    }

    void advance(Moment now, List<CardResult> results) {
        Write overdue = writer.overdue(now);
        if (overdue != null) {
            writeEnded(now, writer.timeout(), results);
        }
        writer.want(
                !writer.isBusy() && now.monotonic() >= dueAt
                        ? new TurnWanted(writer.chat(), WriteKind.REPLY, Urgency.BACKGROUND)
                        : null,
                results);
    }

    void takeTurn(Moment now, List<CardResult> results) {
        Request request = under.entry().request();
        if (!writer.isWaiting() || !request.isUndecided()) {
            return;
        }
        RequestsView requests = context.requests();

        Reminder reminder = new Reminder(
                under.entry().id(),
                requests.mentions(
                        request,
                        under.entry().approvers(requests),
                        request.pending().votes()),
                requests.deadlineIfShown(now, request).instantUnlessNever());
        results.add(writer.start(now, under.card().message().id(), new Write.OfReminder(reminder)));
    }

    void writeEnded(Moment now, WriteResult result, List<CardResult> results) {
        results.add(writer.end(now, result));
        dueAt = Moment.NEVER;
        if (!(result instanceof WriteResult.Failure failure)) {
            return;
        }
        if (failure.kind() == MessengerException.Kind.TRANSIENT) {
            dueAt = writer.retryAt(now, failure);
        } else if (failure.kind() == MessengerException.Kind.CARD_GONE) {
            under.card().message().lose();
        }
    }

    void giveUp(List<CardResult> results) {
        writer.stop(results);
        dueAt = Moment.NEVER;
    }

    Alarm nextAlarm() {
        return writer.nextAlarm(dueAt, Scheduler.Purpose.EXPIRY);
    }
}
