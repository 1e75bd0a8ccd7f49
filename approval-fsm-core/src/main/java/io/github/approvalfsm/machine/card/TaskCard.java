package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Grant;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.requests.Ticket;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.CardView.Task.State;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.text.VisibleText;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one message about a run as a whole, with its Stop button. It tells its writer what to show and how urgently.
 * Whatever becomes of it, it ends no request.
 */
public final class TaskCard {
    /** A task that is over by then needs no card. */
    private static final long HELD_FOR = 3_000;

    /** Nobody reads faster than this, whatever the platform allows. */
    private static final long SHORTEST_GAP = 1_000;

    private final CardContext context;
    private final WriterContext shared;
    private final Ticket ticket;
    private final CallCount calls = new CallCount();
    private final GrantLines grants = new GrantLines();

    /** Null until the run has something to show, and again once it is released. */
    private @Nullable Writer writer;

    private String progress = "";
    private @Nullable State end;
    private List<String> stoppedBy = List.of();
    private boolean appearsEvenIfOver;
    private boolean isEndAwaited;
    private long nextProgressAt;

    // What the platform has refused to show.
    private String refusedProgress = "";
    private boolean isBare;

    private boolean hasReportedSettled;

    public TaskCard(CardContext context, Ticket ticket) {
        this.context = context;
        this.ticket = ticket;
        shared = context.shared();
    }

    public void opened(Moment now) {
        nextProgressAt = now.monotonic() + HELD_FOR;
    }

    /** The text is as the agent gave it. The engine masks it on its way to the messenger. */
    public void progress(String text) {
        if (end == null) {
            progress = text;
            appear();
        }
    }

    /** A timed grant approves requests unseen, so its run gets a card even if it ends before the card is sent. */
    public void showGrant(Grant grant, int newUses) {
        grants.add(grant, newUses);
        appearsEvenIfOver = true;
        appear();
    }

    public void lastNewsOf(String grantId, Optional<Cause> grantsEnd) {
        grants.lastNews(grantId, grantsEnd);
        if (writer != null) {
            writer.wake();
        }
    }

    private void appear() {
        if (writer == null && end == null && shared.rules.showsTasks()) {
            writer = shared.newWriter(context.chat(), Moment.LONG_AGO);
        }
    }

    public void follow(AuditEvent event) {
        calls.follow(event);
    }

    public void runEnded(State how, Optional<Operator> stopper) {
        end = how;
        stoppedBy =
                stopper.map(person -> VisibleText.line(person.id())).stream().toList();
        if (writer != null) {
            writer.wake();
        }
    }

    /** Judges a press of Stop, and books the repaints that it calls for. Returns null if the run must stop. */
    public ClickResult.@Nullable Reason pressed(Moment now, Submission click, boolean mayStop) {
        PostedCard posted = writer == null ? null : writer.posted();
        boolean isOtherCard =
                posted != null && click.cardId() != null && !posted.id().equals(click.cardId());
        if (writer == null || !ticket.equals(click.ticket()) || isOtherCard) {
            return end == null ? ClickResult.Reason.WRONG_CARD : ClickResult.Reason.RUN_ENDED;
        }
        boolean stops = mayStop && end == null;
        isEndAwaited |= stops;
        writer.wasSeen();
        writer.clicked(now, stops);
        writer.wake();
        return stops ? null : end == null ? ClickResult.Reason.NOT_APPROVER : ClickResult.Reason.RUN_ENDED;
    }

    private Write.OfTask draw() {
        State whileOpen = context.stack().undecided() == null ? State.WORKING : State.WAITING;
        CardView.Task face = new CardView.Task(
                end == null ? whileOpen : end,
                end == null ? Optional.of(ticket.text()) : Optional.empty(),
                Excerpt.of(progress.equals(refusedProgress) ? "" : progress),
                calls.ran(),
                calls.refused(),
                isBare ? List.of() : stoppedBy,
                grants.draw(isBare));
        return new Write.OfTask(CardView.of(face, isBare ? "" : context.origin()));
    }

    /** A run that is over gets no card unless the chat may have seen one, or must. */
    private Writer.Plan plan(Writer writer) {
        boolean isWanted = end == null || appearsEvenIfOver || writer.mayHaveBeenPosted() || writer.inFlight() != null;
        Writer.Plan plan = writer.plan(isWanted ? draw() : null, false);
        return end == null ? new Writer.Plan(plan.isBehind(), Math.max(plan.dueAt(), nextProgressAt)) : plan;
    }

    private @Nullable TurnWanted turnDue(Moment now, Writer writer, Writer.Plan plan) {
        if (writer.inFlight() != null || plan.dueAt() > now.monotonic()) {
            return null;
        }
        Urgency urgency = Urgency.PROGRESS;
        if (end != null && writer.mayHaveBeenPosted()) {
            urgency = !plan.isBehind() ? Urgency.BACKGROUND : isEndAwaited ? Urgency.AWAITED : Urgency.CHANGE;
        }
        return new TurnWanted(
                writer.address, writer.posted() == null ? WriteKind.SEND : WriteKind.UPDATE, urgency, true);
    }

    /** Ends every step: asks for the turn that is due, if one is. */
    public Alarm advance(Moment now) {
        Writer writer = this.writer;
        if (writer == null) {
            return Alarm.NONE;
        }
        Write overdue = writer.timedOut(now);
        if (overdue != null) {
            writeEnded(now, overdue, new WriteResult.Unknown("the platform did not answer in time"));
        }
        writer.checkAge(now);
        Writer.Plan plan = plan(writer);
        writer.want(turnDue(now, writer, plan));
        PostedCard posted = writer.posted();
        boolean isOver = end != null || writer.state() == MessageState.GONE;
        if (isOver && isIdle(writer) && posted != null && !hasReportedSettled && !writer.mayBeLeftWrong()) {
            hasReportedSettled = true;
            shared.report(new CardResult.TaskSettled(posted));
        }
        return writer.nextAlarm(now, plan);
    }

    private boolean isIdle(Writer writer) {
        return writer.inFlight() == null && plan(writer).dueAt() == Moment.NEVER;
    }

    public boolean isWrittenBy(int number) {
        return writer != null && writer.number == number;
    }

    /** Starts the write that it waited for, if that is still due. */
    public void takeTurn(Moment now) {
        TurnWanted due = writer == null ? null : turnDue(now, writer, plan(writer));
        if (writer != null && due != null && writer.waitsFor(due.kind())) {
            nextProgressAt =
                    now.monotonic() + Math.max(SHORTEST_GAP, Urgency.PROGRESS_DIVISOR * shared.rules.spacing());
            writer.start(now, draw());
        }
    }

    public void turnDenied() {
        if (writer != null) {
            writer.giveUp();
            writer.stop();
        }
    }

    public boolean stillWants(Write write) {
        return writer != null
                && write.equals(writer.inFlight())
                && (end == null || write.view().ticket().isEmpty());
    }

    public void writeSkipped(Write write) {
        if (writer != null && write.equals(writer.inFlight())) {
            writer.stop();
        }
    }

    public void writeEnded(Moment now, Write write, WriteResult result) {
        Writer writer = this.writer;
        if (writer == null) {
            return;
        }
        boolean hadId = writer.posted() != null;
        writer.wake();
        boolean inTime = writer.writeEnded(now, write, result);
        PostedCard posted = writer.posted();
        if (!hadId && posted != null) {
            shared.report(new CardResult.TaskPosted(posted, end == null));
        }
        if (inTime
                && result instanceof WriteResult.Failure failure
                && !(failure.kind() == Kind.CONTENT_REFUSED && leaveOutMore(write.view()))) {
            writer.recover(now, write, failure);
        }
    }

    /** The progress goes first, and only until there is new progress. Returns false if nothing more can go. */
    private boolean leaveOutMore(CardView refused) {
        Excerpt words = ((CardView.Task) refused.face()).progress();
        if (!words.isEmpty()) {
            refusedProgress = words.kept();
            return true;
        }
        boolean hadMore = !isBare;
        isBare = true;
        return hadMore;
    }

    public boolean isBehind() {
        return writer != null && plan(writer).isBehind();
    }

    /** Returns when no click can undo a write any more, or {@link Moment#NEVER} while writes may yet come. */
    public long safeFromClicksAt() {
        return writer == null
                ? Moment.LONG_AGO
                : isIdle(writer) && !grants.awaitNews() ? writer.safeFromClicksAt() : Moment.NEVER;
    }

    public void release() {
        if (writer != null) {
            writer.forget(isBehind());
        }
        writer = null;
        grants.forget();
        progress = "";
        refusedProgress = "";
    }
}
