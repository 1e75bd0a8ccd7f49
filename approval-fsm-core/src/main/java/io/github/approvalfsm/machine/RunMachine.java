package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Scheduler;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The only truth about one run. Each event is a method that takes the time, commits its whole change, and returns a {@link Step}. The caller lets one thread in at a time.
 *
 * <p>Every step first expires what is overdue, so a late timer never lets a click through. It ends by promoting the
 * next request and starting the calls that are due, so a write is always drawn from the newest state.
 */
public final class RunMachine {
    private final Ledger run;
    private final Requests requests;
    private final Outbox outbox;
    private final Picture picture;
    private final CardWriter writer;
    private final Endings endings;
    private final Decisions decisions;

    private long giveUpAt = Step.NEVER;
    private boolean released;

    /** {@code secret} seals the tickets, and must be random. */
    public RunMachine(Settings settings, RunId id, Approvers approvers, long secret, long jitterSeed) {
        run = new Ledger(settings, id, secret, jitterSeed);
        requests = new Requests(run, approvers);
        outbox = new Outbox(run);
        picture = new Picture(run, requests);
        writer = new CardWriter(run, picture);
        endings = new Endings(run, requests, outbox, picture);
        decisions = new Decisions(run, requests, outbox, endings);
    }

    public Step<Boolean> open(Moment now, String chat) {
        begin(now);
        run.audit(new AuditEvent.RunOpened(run.id, run.instant(), chat, requests.approvers()));
        return finish(true);
    }

    /** Answers whether the request is pending. If not, the step delivers its outcome. */
    public Step<Boolean> ask(Moment now, Submission submission, Waiter waiter) {
        begin(now);

        Outcome refusal = Intake.screen(submission, run, requests, endings);
        if (refusal != null) {
            run.emit(new Effect.Deliver(waiter, refusal));
            return finish(false);
        }
        run.hasAccepted = true;
        run.audit(new AuditEvent.Asked(run.id, run.instant(), submission.request));
        // An edit notifies nobody, so after a long silence the request needs a card of its own (W9).
        boolean needsNewCard = run.cardId != null && requests.idleLongerThan(Timing.NEW_CARD_AFTER) && writer.isIdle();
        Request request = requests.push(submission.request, Objects.requireNonNull(submission.text), waiter);
        decisions.applyGrants(request);
        if (needsNewCard && !request.hasEnded()) {
            writer.forgetCard();
        }
        return finish(!request.hasEnded());
    }

    public Step<ClickResult> press(Moment now, Press press) {
        begin(now);
        return finish(decisions.press(press, writer));
    }

    public Step<Boolean> cancel(Moment now, String requestId) {
        begin(now);
        Request request = requests.find(requestId);
        if (request == null || request.hasEnded()) {
            return ignore();
        }
        endings.withdraw(request, Outcome.Kind.CANCELLED, Cause.CANCELLED, "the request was cancelled");
        return finish(true);
    }

    public Step<Boolean> decidedElsewhere(Moment now, String requestId, Decision decision) {
        begin(now);
        // The runtime has its verdict, so whatever the outbox still holds for it could only be a second one.
        outbox.drop(requestId);
        Request request = requests.find(requestId);
        if (run.ended || (request == null && !requests.canRememberMore())) {
            return ignore();
        }
        if (request == null) {
            requests.markSeen(requestId, ClickResult.Reason.ALREADY_DECIDED);
            return finish(false);
        }
        return finish(endings.takeVerdict(request, decision));
    }

    public Step<Boolean> setApprovers(Moment now, Approvers approvers) {
        begin(now);
        if (run.ended) {
            return ignore();
        }
        requests.setApprovers(approvers);
        run.audit(new AuditEvent.ApproversChanged(run.id, run.instant(), approvers));
        return finish(true);
    }

    public Step<Boolean> close(Moment now, String reason) {
        begin(now);
        return finish(end(Outcome.Kind.RUN_ENDED, Cause.RUN_ENDED, reason));
    }

    /** Closes the run for the engine. Unlike {@link #close}, it rejects what is pending at the gateway (W8). */
    public Step<Boolean> shutDown(Moment now) {
        begin(now);
        return finish(end(Outcome.Kind.CANCELLED, Cause.SHUTDOWN, "the engine was closed"));
    }

    /** Lets go of an ended run, whatever it still has to deliver. */
    public Step<Boolean> abandon(Moment now) {
        begin(now);
        release();
        return finish(true);
    }

    public Step<Boolean> writeSucceeded(Moment now, Effect.Write write, String cardId) {
        begin(now);
        writer.succeeded(write, cardId);
        return finish(true);
    }

    public Step<Boolean> writeFailed(Moment now, Effect.Write write, WriteFailure failure) {
        begin(now);
        CardWriter.Fallout fallout = writer.failed(write, failure);
        if (fallout == CardWriter.Fallout.ACTIVE) {
            failDelivery(Objects.requireNonNull(requests.active()), failure);
        } else if (fallout == CardWriter.Fallout.ALL) {
            requests.activeAndQueued().stream()
                    .filter(Request::isUndecided)
                    .forEach(request -> failDelivery(request, failure));
            writer.restIfHopeless();
        }
        return finish(true);
    }

    /** {@code error} describes any reply but {@code ACCEPTED}. */
    public Step<Boolean> gatewayReplied(Moment now, Effect.Call call, Gateway.Reply reply, String error) {
        begin(now);
        if (outbox.replied(call, reply, error) && call.resolution().cause() == Cause.DECIDED) {
            if (reply == Gateway.Reply.ACCEPTED) {
                endings.confirm(resolving());
            } else {
                endings.leaveUnconfirmed(resolving(), Cause.GATEWAY_REFUSED, error);
            }
        }
        return finish(true);
    }

    public Step<Boolean> tick(Moment now) {
        begin(now);
        return finish(true);
    }

    private void begin(Moment now) {
        run.now = now.monotonic();
        run.wall = now.wall();
        for (Request due = requests.nextToExpire();
                due != null && now.hasReached(due.deadline);
                due = requests.nextToExpire()) {
            if (due.waiting().isShown()) {
                run.emit(Effect.Notice.EXPIRED_ON_CARD);
            }
            endings.withdraw(due, Outcome.Kind.EXPIRED, Cause.EXPIRED, "nobody decided in time");
        }
        requests.promote();
    }

    private <T> Step<T> finish(T answer) {
        if (outbox.advance()) {
            endings.leaveUnconfirmed(
                    resolving(), Cause.GATEWAY_SILENT, "the gateway did not confirm the decision in time");
        }
        requests.promote();
        if (run.now >= giveUpAt) {
            release();
        }
        writer.advance();
        outbox.requestWake();
        if (run.ended && outbox.size() == 0 && writer.isIdle()) {
            if (run.now >= writer.lingersUntil()) {
                release();
            } else {
                run.wakeAt(writer.lingersUntil(), Scheduler.Purpose.PAUSE);
            }
        }
        Request expiring = requests.nextToExpire();
        run.wakeAt(
                expiring != null ? run.moment().whenReaching(expiring.deadline) : giveUpAt, Scheduler.Purpose.EXPIRY);
        return run.endStep(answer);
    }

    private Step<Boolean> ignore() {
        run.emit(Effect.Notice.IGNORED_EVENT);
        return finish(false);
    }

    private Request resolving() {
        return Objects.requireNonNull(requests.active());
    }

    private void failDelivery(Request request, WriteFailure failure) {
        endings.withdraw(request, Outcome.Kind.UNDELIVERABLE, Cause.UNDELIVERABLE, failure.error());
    }

    private boolean end(Outcome.Kind kind, Cause cause, String reason) {
        if (run.ended) {
            return false;
        }
        requests.activeAndQueued().forEach(request -> endings.withdraw(request, kind, cause, reason));
        requests.archiveResolved();
        decisions.dropGrants();
        if (cause == Cause.RUN_ENDED) {
            outbox.stopRetries();
        }
        run.ended = true;
        run.version++;
        giveUpAt = run.after(Timing.CARD_GIVE_UP);
        run.audit(new AuditEvent.RunEnded(run.id, run.instant(), reason));
        return true;
    }

    private void release() {
        if (writer.owesWrite()) {
            run.emit(Effect.Notice.CARD_GIVEN_UP);
        }
        outbox.giveUpAll();
        writer.forgetCard();
        picture.forgetHistory();
        requests.release();
        run.lastCardError = null;
        run.lastGatewayError = null;
        giveUpAt = Step.NEVER;
        released = true;
    }

    public boolean isOpen() {
        return !run.ended;
    }

    /** Returns whether nothing of the run remains, so that the engine can forget it (M8). */
    public boolean isReleased() {
        return released;
    }

    /** Returns whether all is delivered, repaints aside. */
    public boolean isDelivered() {
        return outbox.size() == 0 && !writer.owesWrite();
    }

    /** Returns whether a write that had to wait for a thread should still be made. */
    public boolean stillWants(Effect.Write write) {
        return writer.isInFlight(write);
    }

    public boolean stillWants(Effect.Call call) {
        return outbox.holds(call.resolution());
    }

    public @Nullable String cardId() {
        return run.cardId;
    }

    public Optional<RequestState> stateOf(String requestId) {
        return Optional.ofNullable(requests.find(requestId)).map(Request::state);
    }

    public Load load(long now) {
        return new Load(
                isOpen(), requests.pending(), requests.oldestPendingAge(now), outbox.size(), outbox.oldestAge(now));
    }

    public RunSnapshot snapshot() {
        return Snapshots.of(run, requests, picture.recentOutcomes(), outbox.size(), writer.renderedVersion());
    }
}
