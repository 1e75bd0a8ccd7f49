package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One message in a chat, about one request. After each event it compares what it should show with what the platform is
 * known to show, and asks the write budget for a turn if they differ. It is drawn anew when that turn comes. It also
 * posts what goes with it: a file above it, and a reminder under it.
 */
final class Card {
    final Subject subject;
    final CardContent content;
    final Message message = new Message();
    final Writer writer;

    final Recovery recovery;

    /** Whether the card is, may be, or is about to be behind its request, as of the last step. */
    boolean isBehind;

    private final CardContext context;

    /** Must land before the buttons are sent. */
    private @Nullable RequestFile fileToSend;

    private boolean fileMayExist;
    private long dueAt = Moment.NEVER;

    Card(CardContext context, CardContent content, Writer writer, @Nullable RequestFile file) {
        this.context = context;
        subject = content.subject;
        this.content = content;
        this.writer = writer;
        fileToSend = file;

        // A question's options must all be on its card, so a file is no help to it.
        boolean fileWouldHelp = file == null && context.rules().takesFiles() && !subject.request.isQuestion();
        recovery = new Recovery(context, this, fileWouldHelp);
    }

    boolean isIn(String chat) {
        return chat.equals(writer.chat) || chat.equals(message.chat);
    }

    /** Returns whether the request's buttons are, may be or have been on it. */
    boolean mayHaveOffered() {
        return message.mayExist() || viewInFlight() != null;
    }

    private @Nullable CardView viewInFlight() {
        return writer.inFlight != null && writer.inFlight.payload() instanceof Write.OfCard card ? card.view() : null;
    }

    /** Returns what the card should show, or null if it should stay as it is. */
    private @Nullable CardView wanted() {
        // A request that ended before any write gets no card, except to say that the platform refused its text.
        boolean hasFace = subject.request.isUndecided()
                ? recovery.isOffering()
                : message.mayExist() || fileMayExist || writer.inFlight != null || recovery.explainsOutcome();
        return hasFace && !message.isGone && !recovery.hasGivenUp ? content.draw() : null;
    }

    /** Ends a write that has timed out or is no longer needed, and notices a card that is too old to take clicks. */
    void catchUp(Moment now) {
        Write write = writer.inFlight;
        if (write != null && write.payload() instanceof Write.OfReminder && !recovery.isOffering()) {
            writer.stop();
        } else if (write != null && now.monotonic() >= writer.endsAt) {
            long waited = context.millis(Timing.WRITE_TIMEOUT);
            writeEnded(now, write, new WriteResult.Unknown("the platform did not answer in " + waited + " ms"));
        }
        message.isGone |= message.id != null && now.hasReached(message.wearsOutAt);
    }

    /** Works out when the next write is due, and returns the turn for it if that is now. */
    @Nullable
    TurnWanted plan(Moment now) {
        fileToSend = subject.request.isUndecided() ? fileToSend : null;
        CardView view = wanted();
        CardView inFlight = viewInFlight();
        isBehind = view != null && (!message.shows(view) || (inFlight != null && !inFlight.equals(view)));
        // After an approval only the tool's report can change the card. If a repaint is coming, that will show it.
        boolean canWait = message.showsApproval() && writer.repaintAt() != Moment.NEVER;
        dueAt = view == null ? Moment.NEVER : writer.nextWriteAt(isBehind && !canWait);
        if (writer.inFlight != null) {
            return null;
        }
        if (view != null && dueAt <= now.monotonic()) {
            WriteKind kind =
                    message.id != null ? WriteKind.UPDATE : fileToSend != null ? WriteKind.FILE : WriteKind.SEND;
            return new TurnWanted(writer.chat, kind, !isBehind ? Urgency.BACKGROUND : urgencyOf(view.face()));
        }
        boolean remindsNow = reminderAt() <= now.monotonic();
        return remindsNow ? new TurnWanted(writer.chat, WriteKind.REPLY, Urgency.BACKGROUND) : null;
    }

    /** People wait for a request's first buttons, and to see that their decision has counted. */
    private Urgency urgencyOf(CardView.Face face) {
        boolean isAwaited = face instanceof CardView.Pending pending
                ? !message.hasShownButtons() || !pending.votes().isEmpty()
                : !(face instanceof CardView.Finished end)
                        || (end.cause() == Cause.DECIDED && !message.showsApproval());
        return isAwaited ? Urgency.AWAITED : Urgency.CHANGE;
    }

    private long reminderAt() {
        if (!context.rules().reminds() || !message.hasShownButtons() || !hasLiveButtons()) {
            return Moment.NEVER;
        }
        return subject.wasReminded ? recovery.remindAgainAt : message.buttonsShownAt + context.millis(Timing.REMINDER);
    }

    boolean hasLiveButtons() {
        return recovery.isOffering() && message.id != null && !message.isGone;
    }

    /** Returns whether it has nothing to do until someone clicks it, or a late result or a report comes. */
    boolean isFinished() {
        return writer.inFlight == null && dueAt == Moment.NEVER && (subject.request.hasEnded() || message.isGone);
    }

    Alarm nextAlarm(Moment now) {
        Alarm alarm = writer.nextAlarm(now, dueAt);
        if (!hasLiveButtons() || writer.inFlight != null) {
            return alarm;
        }
        long remindAt = reminderAt() > now.monotonic() ? reminderAt() : Moment.NEVER;
        return alarm.or(new Alarm(now.whenReaching(message.wearsOutAt), Scheduler.Purpose.EXPIRY))
                .or(new Alarm(remindAt, subject.wasReminded ? Scheduler.Purpose.RETRY : Scheduler.Purpose.EXPIRY));
    }

    /** Starts the write that it waited for, if that is still due. {@code clicker} has just clicked in this chat. */
    void takeTurn(Moment now, @Nullable Operator clicker) {
        TurnWanted due = plan(now);
        if (due == null || !writer.waitsFor(due.kind())) {
            return;
        }
        if (due.kind() == WriteKind.REPLY) {
            subject.wasReminded = true;
            recovery.remindAgainAt = Moment.NEVER;
            writer.start(now, message.id, new Write.OfReminder(content.reminder()));
        } else if (due.kind() == WriteKind.FILE) {
            writer.start(now, null, new Write.OfFile(Objects.requireNonNull(fileToSend)));
        } else {
            if (!message.mayExist() && subject.request.isUndecided()) {
                content.address(clicker);
                message.wearsOutAt = now.plus(context.rules().lifetime());
            }

            writer.start(now, message.id, new Write.OfCard(subject.request.id(), content.draw()));
        }
    }

    void turnDenied(Moment now, WriteResult.Failure failure) {
        if (writer.waitsFor(WriteKind.REPLY)) {
            subject.wasReminded = true;
            recovery.remindAgainAt = Moment.NEVER;
        } else {
            recovery.chatIsUnreachable(now, failure, true);
        }
        writer.stop();
    }

    /** Returns whether a write that had to wait for a thread should still be made. */
    boolean stillWants(Write write) {
        CardView view = viewInFlight();
        boolean asks = view == null || view.ticket().isPresent();
        return write.equals(writer.inFlight) && (!asks || recovery.isOffering());
    }

    void writeEnded(Moment now, Write write, WriteResult result) {
        boolean inTime = write.equals(writer.inFlight);
        if (inTime) {
            writer.end(now, result);
        }
        if (write.payload() instanceof Write.OfCard) {
            cardWriteEnded(now, write, result, inTime);
        } else if (inTime && write.payload() instanceof Write.OfFile) {
            fileMayExist |= !(result instanceof WriteResult.Refused);
            fileToSend = result instanceof WriteResult.Landed ? null : fileToSend;
        }
        if (inTime && result instanceof WriteResult.Failure failure) {
            recovery.writeFailed(now, write, failure);
        }
    }

    private void cardWriteEnded(Moment now, Write write, WriteResult result, boolean inTime) {
        if (result instanceof WriteResult.Landed landed && message.id == null) {
            message.id = landed.cardId();
            message.chat = landed.chat();
            context.results().add(new CardResult.Posted(subject.request.id(), landed.cardId(), landed.chat()));
        }
        if (result instanceof WriteResult.Unknown) {
            writer.writeEndedUnknown(now);
            if (inTime) {
                message.doubt();
            }
        } else if (result instanceof WriteResult.Refused) {
            // The write may have been a repaint, which is then still due.
            writer.repaintBy(inTime ? now.monotonic() : Moment.NEVER);
        } else if (!inTime) {
            // It had timed out, and may have landed on top of a newer write.
            message.doubt();
            writer.repaintBy(now.monotonic());
        } else {
            recovery.writeLanded(write);
            if (message.landed(write) && write.view().ticket().isPresent()) {
                message.buttonsShown(now);
                context.results().add(new CardResult.Shown(subject.request, subject.proposedDeadline));
            }
        }
    }
}
