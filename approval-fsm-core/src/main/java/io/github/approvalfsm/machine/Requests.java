package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's active request and the stack behind it (M3-M5). A request that ends stays in the stack until a walk meets it,
 * so that ending one never searches.
 */
final class Requests {
    private final Ledger run;
    private SeenRequests seen = new SeenRequests();
    private Approvers approvers;
    private @Nullable Request active;
    private @Nullable Request top;
    private int pending;

    private long idleSince;

    Requests(Ledger run, Approvers approvers) {
        this.run = run;
        this.approvers = approvers;
    }

    @Nullable
    Request active() {
        return active;
    }

    @Nullable
    Request find(String id) {
        return seen.withId(id);
    }

    @Nullable
    Request find(Ticket ticket) {
        return ticket.equals(Ticket.of(run, ticket.sequence())) ? seen.withSequence(ticket.sequence()) : null;
    }

    /** Counts what is queued, shown or resolving. */
    int pending() {
        return pending;
    }

    boolean canRememberMore() {
        return seen.size() < run.settings.maxIds;
    }

    boolean idleLongerThan(Timing timing) {
        return active == null && run.now - idleSince > run.millis(timing);
    }

    Approvers approvers() {
        return approvers;
    }

    Approvers approversOf(Request request) {
        return request.ownApprovers != null ? request.ownApprovers : approvers;
    }

    void setApprovers(Approvers next) {
        approvers = next;
        run.version++;
        if (active != null && active.isUndecided()) {
            Request.Waiting shown = active.waiting();
            shown.votes =
                    shown.votes.stream().filter(approversOf(active)::includes).toList();
        }
    }

    Request push(ApprovalRequest asked, RequestText text, Waiter waiter) {
        Moment deadline =
                run.settings.requestsExpire ? run.moment().plus(run.millis(Timing.REQUEST_TIMEOUT)) : Moment.NEVER;
        if (asked.timeout().isPresent()) {
            deadline = run.moment().plus(asked.timeout().get().toMillis());
        }
        Request.Waiting waiting = new Request.Waiting(asked, text, waiter, run.moment());
        Request request = add(asked.id(), asked.approvers().orElse(null), deadline, waiting);
        request.below = top;
        top = request;

        pending++;
        run.version++;
        return request;
    }

    /** Remembers an id whose request never enters the stack. */
    Request markSeen(String id, ClickResult.Reason lateClick) {
        Request request = add(id, null, Moment.NEVER, null);
        request.lateClick = lateClick;
        request.moveTo(RequestState.ARCHIVED, run);
        return request;
    }

    private Request add(String id, @Nullable Approvers own, Moment deadline, Request.@Nullable Waiting waiting) {
        Request request = new Request(id, seen.size() + 1, own, deadline, waiting);
        seen.add(request);
        return request;
    }

    void end(Request request, RequestState state) {
        request.moveTo(state, run);
        pending--;
        if (request == active) {
            active = null;
            idleSince = run.now;
        }
    }

    void promote() {
        top = firstPendingFrom(top);
        if (active == null && top != null) {
            active = top;
            top = active.below;
            active.moveTo(RequestState.DISPLAYING_PENDING, run);
            run.audit(new AuditEvent.Activated(run.id, run.instant(), active.id));
        }
    }

    @Nullable
    Request nextToExpire() {
        return seen.nextToExpire(run.moment());
    }

    /** Returns the stack from its top, and unlinks what has ended so that no later walk meets it. */
    List<Request> queued() {
        List<Request> queued = new ArrayList<>();
        top = firstPendingFrom(top);
        for (Request request = top; request != null; request = request.below) {
            queued.add(request);
            request.below = firstPendingFrom(request.below);
        }
        return queued;
    }

    private static @Nullable Request firstPendingFrom(@Nullable Request request) {
        while (request != null && request.hasEnded()) {
            request = request.below;
        }
        return request;
    }

    List<Request> activeAndQueued() {
        List<Request> all = queued();
        if (active != null) {
            all.add(0, active);
        }
        return all;
    }

    long oldestPendingAge(long now) {
        Request oldest = seen.oldestPending();
        return oldest == null ? 0 : now - oldest.waiting().createdAt.monotonic();
    }

    void archiveResolved() {
        for (Request request : seen.all()) {
            if (request.state() != RequestState.ARCHIVED) {
                request.moveTo(RequestState.ARCHIVED, run);
            }
        }
    }

    /** Drops the tables too, since a host may hold an ended run for long. */
    void release() {
        seen = new SeenRequests();
    }
}
