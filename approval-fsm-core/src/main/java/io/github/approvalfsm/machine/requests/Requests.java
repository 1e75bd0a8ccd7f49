package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Escalation;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Scheduler;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run's requests. Each event is a method, and {@link #takeChanges} then says what it changed. */
public final class Requests implements RequestsView {
    private final RequestRules rules;
    private final long ticketSecret;
    private final Journal journal;
    private final Deadlines deadlines;
    private final RequestStack stack;
    private final Entitlements entitlements;
    private final Admission admission;
    private final ClickCheck clickCheck;
    private final Outcomes outcomes;
    private final Decisions decisions;
    private boolean open = true;

    public Requests(RequestRules rules, RunId run, Approvers approvers, List<String> requesterIds, long ticketSecret) {
        this.rules = rules;
        this.ticketSecret = ticketSecret;
        journal = new Journal(run);
        deadlines = new Deadlines(rules.timeout());
        stack = new RequestStack(journal, deadlines);
        entitlements = new Entitlements(approvers, requesterIds);
        admission = new Admission(rules, journal, stack, entitlements);
        clickCheck = new ClickCheck(stack, entitlements, rules.doubleTap());
        outcomes = new Outcomes(journal, stack);
        decisions = new Decisions(journal, stack, entitlements, outcomes, rules.hasGateway());
    }

    public List<Change> takeChanges() {
        return journal.take();
    }

    public void open(Moment now, String chat, Origin origin) {
        journal.audit(new AuditEvent.RunOpened(journal.run(), now.instant(), chat, entitlements.ofRun(), origin));
    }

    /** Returns the outcome of a request that is turned away. Any other ends with a {@link Change.Ended}. */
    public Optional<Outcome> ask(Moment now, PreparedRequest prepared, boolean auditIsBehind) {
        Optional<Outcome> turnedAway = admission.screen(now, prepared, open, auditIsBehind);
        if (turnedAway.isEmpty()) {
            ApprovalRequest asked = prepared.request;

            journal.auditAccepted(journal.asked(now.instant(), asked));
            decisions.applyGrants(now, stack.push(new Pending(asked, Objects.requireNonNull(prepared.text), now)));
        }
        return turnedAway;
    }

    public ClickResult submit(Moment now, Submission submission, @Nullable Request request, Showing showing) {
        if (entitlements.learnIds(submission.operator())) {
            decisions.dropVotesOfTheUnentitled();
            journal.raiseVersion();
        }
        ClickResult.Reason refusal = clickCheck.refusal(now, submission, request, showing, open);
        if (request != null && !showing.isOnOtherCard()) {
            clickCheck.noteTap(now, submission.operator(), request);
        }
        if (refusal == null) {
            return decisions.count(now, submission, Objects.requireNonNull(request));
        }
        ClickResult refused = decisions.refuse(now, submission, request, refusal);
        Outcome.Kind outcome = open || request == null || !request.endedBeforeItsRun() || request.wasAnswered()
                ? null
                : request.outcomeKind();
        return outcome == null ? refused : refused.withEnding(outcome);
    }

    /** Learns that people can see a request. Its deadline is then the one that they read on the card. */
    public void shown(Request request, Moment printedDeadline) {
        if (request.isUndecided() && !request.pending().wasShown()) {
            request.pending().markShown();
            request.pending().fixDeadline(printedDeadline);
        }
    }

    public boolean report(Moment now, String requestId, Execution execution, Comment note) {
        Request request = stack.withId(requestId);
        if (request == null || !request.awaitsReport()) {
            return ignoredUnless(false);
        }
        request.markReported();
        journal.raiseVersion();
        journal.add(new Change.Reported(request, new CardView.Report(execution.status(), note.shown())));
        journal.audit(new AuditEvent.Reported(journal.run(), now.instant(), requestId, execution));
        return true;
    }

    public boolean recordUnasked(Moment now, ApprovalRequest call, boolean allowed, String explanation) {
        if (open) {
            journal.auditAccepted(new AuditEvent.NotAsked(journal.run(), now.instant(), call, allowed, explanation));
        }
        return open;
    }

    public boolean cancel(Moment now, String requestId) {
        Request request = stack.withId(requestId);
        return ignoredUnless(request != null
                && outcomes.abandon(
                        now, request, Outcome.Kind.CANCELLED, Cause.CANCELLED, "the request was cancelled"));
    }

    public boolean decidedElsewhere(Moment now, String requestId, Decision decision) {
        Request request = stack.withId(requestId);
        if (open && request == null && admission.canRememberMore()) {
            // A runtime's events can come out of order. If the request itself arrives later, it must not be asked.
            stack.markSeen(requestId);
            return false;
        }
        return ignoredUnless(
                open && request != null && !request.isQuestion() && outcomes.decidedElsewhere(now, request, decision));
    }

    public void setApprovers(Moment now, Approvers approvers) {
        if (!ignoredUnless(open)) {
            return;
        }
        entitlements.replace(approvers);
        decisions.dropVotesOfTheUnentitled();
        journal.raiseVersion();
        journal.audit(new AuditEvent.ApproversChanged(journal.run(), now.instant(), entitlements.ofRun()));
    }

    public Map<Approvers, Approvers> teams() {
        return entitlements.teams();
    }

    public void learnMembers(Moment now, Approvers following, Approvers snapshot) {

        if (entitlements.learnMembers(following, snapshot) && open) {
            journal.raiseVersion();
            if (entitlements.isOfRun(following)) {
                journal.audit(new AuditEvent.ApproversChanged(journal.run(), now.instant(), snapshot));
            }
        }
    }

    /** Ends the resolving request with its decision, which the gateway has accepted. */
    public void confirm(Moment now, Decision decision) {
        outcomes.confirm(now, Objects.requireNonNull(stack.active()), decision);
    }

    /** Ends the resolving request, whose decision the gateway has not accepted. */
    public void leaveUnconfirmed(Moment now, Cause cause, String explanation) {
        outcomes.giveUp(now, Objects.requireNonNull(stack.active()), cause, explanation);
    }

    /** Escalates a request that has no card left to try, or ends it if it cannot escalate. */
    public void failDelivery(Moment now, Request request, Cause cause, String error) {
        if (!escalate(now, request)) {
            outcomes.withdraw(now, request, Outcome.Kind.UNDELIVERABLE, cause, error);
        }
    }

    /** Ends the queued requests that could only be shown in the run's own chat, which is out of reach. */
    public void failQueued(Moment now, String error) {
        for (Request request : stack.queued()) {
            ApprovalRequest asked = request.pending().asked();
            if (asked.otherChats().isEmpty() && asked.escalation().isEmpty()) {
                outcomes.withdraw(now, request, Outcome.Kind.UNDELIVERABLE, Cause.UNDELIVERABLE, error);
            }
        }
    }

    /** Expires what is overdue, gives the next request its turn if none has it, and escalates it when that is due. */
    public void catchUp(Moment now) {
        boolean activeExpired = false;
        for (Request due = deadlines.first(now, stack.active());
                due != null && now.hasReached(deadlines.of(due));
                due = deadlines.first(now, stack.active())) {
            // A question that nobody cared to answer is no sign that the approvers are away.
            activeExpired |= due == stack.active() && !due.isQuestion();
            outcomes.expire(now, due);
        }
        stack.promote(now, activeExpired);
        if (now.hasReached(escalatesAt())) {
            escalate(now, Objects.requireNonNull(stack.active()));
        }
        decisions.recount();
    }

    private Moment escalatesAt() {
        Request active = stack.active();
        return active != null && active.isUndecided() ? active.pending().escalatesAt() : Moment.END_OF_TIME;
    }

    private boolean escalate(Moment now, Request request) {
        Escalation escalation = request.isUndecided() && !request.pending().isEscalated()
                ? request.pending().asked().escalation().orElse(null)
                : null;
        if (escalation == null) {
            return false;
        }
        request.pending().escalate();
        deadlines.escalates(request, now);
        journal.raiseVersion();
        journal.audit(new AuditEvent.Escalated(journal.run(), now.instant(), request.id(), escalation));
        return true;
    }

    public Alarm nextAlarm(Moment now) {
        Request expiring = deadlines.first(now, stack.active());
        return expiring == null
                ? Alarm.NONE
                : new Alarm(
                        now.whenReaching(deadlines.of(expiring).orEarlier(escalatesAt())), Scheduler.Purpose.EXPIRY);
    }

    /** Records who stops the run, which the caller then closes. Returns false if it has ended already. */
    public boolean noteStop(Moment now, Operator person) {
        if (open) {
            outcomes.noteStop(person);
            journal.audit(new AuditEvent.Stopped(journal.run(), now.instant(), person));
        }
        return open;
    }

    public Optional<Operator> stoppedBy() {
        return outcomes.stoppedBy();
    }

    /** Ends every request with this kind and cause, and takes no more. */
    public void close(Moment now, Outcome.Kind kind, Cause cause, String explanation) {
        stack.activeAndQueued().forEach(request -> outcomes.abandon(now, request, kind, cause, explanation));
        stack.archiveAll(now);
        decisions.dropGrants();
        open = false;
        journal.raiseVersion();
    }

    public void forgetAll() {
        stack.forgetAll();
    }

    private boolean ignoredUnless(boolean applied) {
        if (!applied) {
            journal.add(new Change.Ignored());
        }
        return applied;
    }

    public boolean hasAccepted() {
        return journal.hasAcceptedRequest();
    }

    public boolean isOpen() {
        return open;
    }

    public boolean awaitsReport() {
        return stack.anyAwaitsReport();
    }

    /** Returns the active request if people can see it and it waits for this one. */
    public Optional<Request> waitingFor(Operator person) {
        return Optional.ofNullable(stack.active())
                .filter(active ->
                        active.isUndecided() && active.pending().wasShown() && entitlements.awaits(active, person));
    }

    public boolean countsOnlyInEscalationChat(Request request, Operator person) {
        return entitlements.countsOnlyInEscalationChat(request, person);
    }

    public boolean isApprover(String requestId, Operator person) {
        Request request = stack.withId(requestId);
        return entitlements.ofRun().includes(person)
                || (request != null
                        && entitlements.mayReject(request, person)
                        && !entitlements.countsOnlyInEscalationChat(request, person));
    }

    public boolean mayDecide(String requestId, Operator person) {
        Request request = stack.withId(requestId);
        return request != null && request.isUndecided() && entitlements.mayReject(request, person);
    }

    @Override
    public Moment deadlineOf(Request request) {
        return deadlines.of(request);
    }

    public @Nullable Request withId(String id) {
        return stack.withId(id);
    }

    /** Returns the request that a submission names, if the run has it. */
    public @Nullable Request namedBy(Submission submission) {
        Ticket ticket = submission.ticket();
        if (ticket == null) {
            return stack.withId(Objects.requireNonNull(submission.requestId()));
        }
        Request request = stack.withSequence(ticket.sequence());
        return request != null && ticket.equals(ticketOf(request)) ? request : null;
    }

    /** Returns the stack from its top. */
    public List<Request> queued() {
        return stack.queued();
    }

    public long oldestPendingAge(long now) {
        return stack.oldestPending()
                .map(oldest -> now - oldest.pending().askedAt().monotonic())
                .orElse(0L);
    }

    @Override
    public long version() {
        return journal.version();
    }

    @Override
    public @Nullable Request active() {
        return stack.active();
    }

    @Override
    public int pendingCount() {
        return stack.pendingCount();
    }

    @Override
    public Approvers approversOf(Request request) {
        return entitlements.of(request);
    }

    @Override
    public List<Decision> offeredFor(Request request) {
        return entitlements.offered(request);
    }

    @Override
    public Ticket ticketOf(Request request) {
        return Ticket.sealed(rules.instance(), journal.run().generation(), request.sequence(), ticketSecret);
    }

    @Override
    public @Nullable String idIfMayAllowAlone(Request request, Operator person) {
        return entitlements.idIfMayAllowAlone(request, person);
    }

    @Override
    public List<String> mentions(Request request, Approvers approvers, List<Operator> leftOut) {
        return entitlements.mentions(request, approvers, leftOut);
    }

    @Override
    public Moment deadlineIfShown(Moment now, Request request) {
        return deadlines.ifShown(now, request);
    }

    @Override
    public boolean isTooLateToShow(Moment now, Request request) {
        return deadlines.isTooLateToShow(now, request);
    }
}
