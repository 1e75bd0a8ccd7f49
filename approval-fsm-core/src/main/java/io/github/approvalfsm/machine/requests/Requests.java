package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run's requests. Each event is a method, and {@link #takeChanges} then says what it changed. */
public final class Requests implements RequestsView {
    private final RequestRules rules;
    private final long ticketSecret;
    private final Journal journal;
    private final RequestStack stack;
    private final Entitlements entitlements;
    private final Admission admission;
    private final ClickCheck clickCheck;
    private final Endings endings;
    private final Decisions decisions;
    private boolean open = true;

    public Requests(RequestRules rules, RunId run, Approvers approvers, long ticketSecret) {
        this.rules = rules;
        this.ticketSecret = ticketSecret;
        journal = new Journal(run);
        stack = new RequestStack(journal);
        entitlements = new Entitlements(approvers);
        admission = new Admission(rules, journal, stack);
        clickCheck = new ClickCheck(stack, entitlements, rules.doubleTap());
        endings = new Endings(journal, stack);
        decisions = new Decisions(journal, stack, entitlements, endings, rules.hasGateway());
    }

    public List<Change> takeChanges() {
        return journal.take();
    }

    public void open(Moment now, String chat) {
        journal.audit(new AuditEvent.RunOpened(journal.run(), now.instant(), chat, entitlements.ofRun()));
    }

    /** Returns the outcome of a request that is turned away. Any other ends with a {@link Change.Ended}. */
    public Optional<Outcome> ask(Moment now, PreparedRequest prepared, boolean auditIsBehind) {
        Optional<Outcome> turnedAway = admission.screen(now, prepared, open, auditIsBehind);
        if (turnedAway.isEmpty()) {
            ApprovalRequest asked = prepared.request;
            Moment deadline = now.plus(asked.timeout().map(Duration::toMillis).orElse(rules.timeout()));
            journal.auditAccepted(now, asked);
            decisions.applyGrants(
                    now, stack.push(new Pending(asked, Objects.requireNonNull(prepared.text), now, deadline)));
        }
        return turnedAway;
    }

    public ClickResult answer(Moment now, Answer answer, @Nullable Request request, Showing showing) {
        ClickResult.Reason refusal = clickCheck.refusal(now, answer, request, showing, open);
        if (request != null && !showing.isOnOtherCard()) {
            clickCheck.noteTap(now, answer.operator(), request);
        }
        return refusal != null
                ? decisions.refuse(now, answer, request, refusal)
                : decisions.count(now, answer, Objects.requireNonNull(request));
    }

    public boolean cancel(Moment now, String requestId) {
        Request request = stack.withId(requestId);
        return ignoredUnless(request != null
                && endings.abandon(now, request, Outcome.Kind.CANCELLED, Cause.CANCELLED, "the request was cancelled"));
    }

    public boolean decidedElsewhere(Moment now, String requestId, Decision decision) {
        Request request = stack.withId(requestId);
        if (open && request == null && admission.canRememberMore()) {
            // The runtime's "resolved" has overtaken its "requested", which must then not be asked.
            stack.markSeen(requestId);
            return false;
        }
        return ignoredUnless(open && request != null && endings.takeVerdict(now, request, decision));
    }

    public void setApprovers(Moment now, Approvers approvers) {
        if (!ignoredUnless(open)) {
            return;
        }
        entitlements.replace(approvers);
        Request active = stack.active();
        if (active != null && active.isUndecided()) {
            active.pending()
                    .setVotes(active.pending().votes().stream()
                            .filter(entitlements.of(active)::includes)
                            .toList());
        }
        journal.raiseVersion();
        journal.audit(new AuditEvent.ApproversChanged(journal.run(), now.instant(), approvers));
    }

    /** Ends the resolving request with its decision, which the gateway has accepted. */
    public void confirm(Moment now, Decision decision) {
        endings.confirm(now, Objects.requireNonNull(stack.active()), decision);
    }

    /** Ends the resolving request, whose decision the gateway has not accepted. */
    public void leaveUnconfirmed(Moment now, Cause cause, String explanation) {
        endings.giveUp(now, Objects.requireNonNull(stack.active()), cause, explanation);
    }

    /** Ends a request that no card can show. One that is decided already needs no card, and goes on. */
    public void failDelivery(Moment now, Request request, String error) {
        endings.withdraw(now, request, Outcome.Kind.UNDELIVERABLE, Cause.UNDELIVERABLE, error);
    }

    /** Expires what is overdue, and gives the next request its turn if none has it. */
    public void catchUp(Moment now) {
        for (Request due = stack.nextToExpire(now);
                due != null && now.hasReached(due.pending().deadline());
                due = stack.nextToExpire(now)) {
            endings.withdraw(now, due, Outcome.Kind.EXPIRED, Cause.EXPIRED, "nobody decided in time");
        }
        stack.promote(now);
    }

    public Alarm nextAlarm(Moment now) {
        Request expiring = stack.nextToExpire(now);
        return expiring == null
                ? Alarm.NONE
                : new Alarm(now.whenReaching(expiring.pending().deadline()), Scheduler.Purpose.EXPIRY);
    }

    /** Ends every request with this kind and cause, and takes no more. */
    public void close(Moment now, Outcome.Kind kind, Cause cause, String explanation) {
        stack.activeAndQueued().forEach(request -> endings.abandon(now, request, kind, cause, explanation));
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

    public @Nullable Request withId(String id) {
        return stack.withId(id);
    }

    /** Returns the request that an answer names, if the run has it. */
    public @Nullable Request namedBy(Answer answer) {
        Ticket ticket = answer.ticket();
        if (ticket == null) {
            return stack.withId(Objects.requireNonNull(answer.requestId()));
        }
        Request request = stack.withSequence(ticket.sequence());
        return request != null && ticket.equals(ticketOf(request)) ? request : null;
    }

    /** Returns the stack from its top. */
    public List<Request> queued() {
        return stack.queued();
    }

    public List<Request> activeAndQueued() {
        return stack.activeAndQueued();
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
}
