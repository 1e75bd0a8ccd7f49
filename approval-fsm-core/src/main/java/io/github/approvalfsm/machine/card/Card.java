package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One message in a chat. It asks for a turn when it is behind its content, and is drawn when it gets one. */
final class Card {
    private final CardContext context;
    private final CardContent content;
    private final Message message;
    private final Writer writer;
    private final Pacing pacing;
    private final Attention attention;
    private final Recovery recovery;

    /** The entry that the write in flight is about. */
    private @Nullable Entry writing;

    private boolean owesAnswer;

    /** Results that wait for the next write, so that one which is booked already can carry them. */
    private final List<Change.Reported> unwrittenReports = new ArrayList<>();

    Card(CardContext context, int number, String chat, Entry first) {
        this.context = context;
        content = new CardContent(context, first);
        message = new Message(chat);
        writer = new Writer(context, number, chat);
        pacing = new Pacing(context.rules());
        attention = new Attention(context.timings().of(Timing.NEW_CARD_AFTER));
        recovery = new Recovery(context, content, message, writer, pacing);
    }

    CardContent content() {
        return content;
    }

    Message message() {
        return message;
    }

    PostedCard posted() {
        return new PostedCard(
                Objects.requireNonNull(message.id()), content.last().request().id(), writer.chat(), message.chat());
    }

    Writer writer() {
        return writer;
    }

    boolean isIn(String chat) {
        return chat.equals(writer.chat()) || chat.equals(message.chat());
    }

    /** An edit notifies nobody, so a request may come by one only while someone who can approve it is at this card. */
    boolean canContinueWith(Moment now, Request request) {
        return !message.isGone()
                && !recovery.isProbing()
                && !content.isEmpty()
                && attention.isHeldBy(now, person -> context.requests().mayAllow(request, person))
                && content.hasRoomFor(request.pending().text());
    }

    void clicked(Moment now, boolean accepted) {
        pacing.clicked(now, accepted);
        recovery.tryAgain();
    }

    void answerIsAwaited() {
        owesAnswer = true;
    }

    void heldBy(Moment now, Operator person) {
        attention.clickAccepted(now, person);
    }

    void reported(Change.Reported report) {
        unwrittenReports.add(report);
    }

    void dropRepaints() {
        pacing.dropRepaints();
    }

    /** Returns whether the card is, may be, or is about to be behind its content. */
    boolean owesWrite(Moment now) {
        CardView view = wanted(now);
        return view != null && (!message.shows(view) || writer.isWritingOtherThan(view) || !unwrittenReports.isEmpty());
    }

    /** Returns whether no write is in flight, owed or booked. */
    boolean isIdle(Moment now) {
        return !writer.isBusy() && dueAt(now) == Moment.NEVER;
    }

    /** Returns until when a click could still undo the last write. */
    long lingersUntil() {
        return message.id() == null
                ? Moment.LONG_AGO
                : writer.endsAt() + context.timings().of(Timing.LINGER);
    }

    private @Nullable CardView wanted(Moment now) {
        CardView view = message.isGone() ? null : content.draw(now);
        return view == null || recovery.hasGivenUpOn(view) ? null : view;
    }

    private long dueAt(Moment now) {
        CardView view = wanted(now);
        if (view == null) {
            return Moment.NEVER;
        }
        boolean waitsForRepaint =
                message.shows(view) && (pacing.repaintAt() != Moment.NEVER || unwrittenReports.isEmpty());
        return waitsForRepaint ? Math.max(pacing.notBefore(), pacing.repaintAt()) : pacing.notBefore();
    }

    private @Nullable TurnWanted due(Moment now) {
        if (writer.isBusy() || dueAt(now) > now.monotonic()) {
            return null;
        }
        boolean firstButtons = content.last().isOffered() && !content.last().isShown();
        Urgency urgency =
                !owesWrite(now) ? Urgency.BACKGROUND : firstButtons || owesAnswer ? Urgency.AWAITED : Urgency.CHANGE;
        WriteKind kind = message.id() != null
                ? WriteKind.UPDATE
                : content.last().fileToSend() != null && firstButtons ? WriteKind.FILE : WriteKind.SEND;
        return new TurnWanted(writer.chat(), kind, urgency);
    }

    /** Times out the write in flight, and notices a card that has become too old to take clicks. */
    void catchUp(Moment now, List<CardResult> results) {
        Write overdue = writer.overdue(now);
        if (overdue != null) {
            writeEnded(now, overdue, writer.timeout(), results);
        }
        if (message.id() != null && now.hasReached(message.wearsOutAt())) {
            message.lose();
        }
        content.prune();
    }

    void askForTurn(Moment now, List<CardResult> results) {
        writer.want(due(now), results);
    }

    /** {@code deadline} is what the active request's buttons should print. */
    void takeTurn(Moment now, Moment deadline, List<CardResult> results) {
        TurnWanted due = due(now);
        if (due == null || !writer.waitsFor(due)) {
            return;
        }
        Entry subject = content.subject(now);
        writing = subject;
        if (due.kind() == WriteKind.FILE) {
            subject.fileStarted();
            results.add(writer.start(now, null, new Write.OfFile(Objects.requireNonNull(subject.fileToSend()))));
            return;
        }
        if (subject.isOffered()) {
            if (!message.mayExist()) {
                subject.callOnApprovers(context.requests());
            }
            subject.print(deadline);
            subject.buttonsStarted();
            content.changed();
        }
        unwrittenReports.forEach(content::reported);
        unwrittenReports.clear();
        message.writeStarted(now, context.rules().lifetime());
        pacing.writeStarted(now);
        results.add(writer.start(now, message.id(), new Write.OfCard(Objects.requireNonNull(content.draw(now)))));
    }

    Alarm nextAlarm(Moment now) {
        // While it waits for a turn to write something else, the gap's end and the card's age still change what it
        // wants.
        Alarm alarm = writer.nextAlarm(dueAt(now), Scheduler.Purpose.PAUSE);
        if (content.isEmpty() || !content.last().isOffered() || writer.isBusy()) {
            return alarm;
        }
        return alarm.or(new Alarm(content.isInGap(now) ? content.gapEndsAt() : Moment.NEVER, Scheduler.Purpose.PAUSE))
                .or(new Alarm(
                        message.id() != null ? now.whenReaching(message.wearsOutAt()) : Moment.NEVER,
                        Scheduler.Purpose.EXPIRY));
    }

    /** Returns whether a write that had to wait for a thread should still be made. */
    boolean stillWants(Write write) {
        boolean asks =
                write.payload() instanceof Write.OfFile || write.view().ticket().isPresent();
        return writer.isInFlight(write)
                && (!asks || Objects.requireNonNull(writing).isOffered());
    }

    void writeSkipped(Moment now, Write write, List<CardResult> results) {
        writer.stop(results);
        didNotLand(now, write);
    }

    private void didNotLand(Moment now, Write write) {
        if (write.payload() instanceof Write.OfCard card) {
            pacing.writeDidNotLand(now);
            if (card.view().ticket().isPresent()) {
                Objects.requireNonNull(writing).buttonsRefused();
            }
        } else {
            Objects.requireNonNull(writing).fileRefused();
        }
    }

    void writeEnded(Moment now, Write write, WriteResult result, List<CardResult> results) {
        boolean inTime = writer.isInFlight(write);
        boolean ofCard = write.payload() instanceof Write.OfCard;
        if (inTime) {
            results.add(writer.end(now, result));
        }
        if (result instanceof WriteResult.Landed landed && ofCard && write.cardId() == null) {
            if (message.identify(landed) && !content.isEmpty()) {
                results.add(new CardResult.Posted(posted()));
            }
        }
        if (result instanceof WriteResult.Unknown && ofCard) {
            pacing.writeEndedUnknown(now);
        }
        if (!inTime) {
            if (result instanceof WriteResult.Landed && ofCard) {
                // It had timed out, and may have landed on top of a newer write.
                message.doubt();
                recovery.tryAgain();
                pacing.repaintBy(now.monotonic());
            }
        } else if (result instanceof WriteResult.Failure failure) {
            failed(now, write, failure, results);
        } else if (ofCard) {
            landed(now, write, results);
        } else {
            Objects.requireNonNull(writing).fileLanded();
        }
    }

    private void landed(Moment now, Write write, List<CardResult> results) {
        recovery.writeLanded();
        if (!message.landed(write)) {
            return;
        }
        Entry subject = Objects.requireNonNull(writing);
        CardView.Face face = write.view().face();
        if (face instanceof CardView.Pending) {
            subject.buttonsLanded(now);
            results.add(new CardResult.Shown(subject.request(), subject.printedDeadline()));
        } else if (face instanceof CardView.Finished) {
            subject.endingLanded(now);
        }
        owesAnswer &= face instanceof CardView.Confirming
                || write.version() != context.requests().version();
    }

    private void failed(Moment now, Write write, WriteResult.Failure failure, List<CardResult> results) {
        if (failure instanceof WriteResult.Refused) {
            didNotLand(now, write);
        } else if (write.payload() instanceof Write.OfCard) {
            message.doubt();
        }
        recovery.writeFailed(now, write, Objects.requireNonNull(writing), failure, results);
    }

    /** The budget knows that the chat is out of reach, so the write is not even tried. */
    void turnDenied(Moment now, WriteResult.Failure failure, boolean forGood, List<CardResult> results) {
        writer.turnDenied();
        recovery.chatIsUnreachable(now, failure, forGood, results);
    }
}
