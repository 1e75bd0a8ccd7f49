package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.Gateway;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One call of {@code ask}, and everything that came of it. */
final class Ask {
    final RunLife run;
    final ApprovalRequest request;
    final Panel ownPanel;
    final long askedAt;
    final long wallAskedAt;
    final Deadline deadline;
    final int writesBefore;
    final List<Call> calls = new ArrayList<>();

    /** Whose votes still count, under every id that they used; once it is decided, who decided. */
    final List<Operator> voters = new ArrayList<>();

    boolean afterClose;
    boolean repeat;
    boolean overIdLimit;
    CompletableFuture<Outcome> future;
    Outcome returned;
    Outcome audited;
    long returnedAt = VirtualTime.NEVER;
    long auditedAt = VirtualTime.NEVER;
    long activatedAt = VirtualTime.NEVER;

    /** When its buttons first were on a card, whether or not the engine could know. */
    long landedAt = VirtualTime.NEVER;

    /** When the engine first had proof of that: a confirmed write of them, or a click with their ticket. */
    long shownAt = VirtualTime.NEVER;

    /** The click that decided it. */
    Press verdict;

    /** When a grant for the run had to approve it: as it was asked, or as that grant was given. */
    long coveredAt = VirtualTime.NEVER;

    /** When an older grant could approve it too, because the approvers had changed by the time of a newer one. */
    final List<Long> coverableAt = new ArrayList<>();

    /** When the host first withdrew it. */
    long withdrawnAt = VirtualTime.NEVER;

    /** Whether the host cancelled its future, so that only the listener learns the outcome. */
    boolean abandoned;

    /** When the host first reported a decision from elsewhere, whether or not the engine took it. */
    long reportedAt = VirtualTime.NEVER;

    /** The decision from elsewhere that the engine took. */
    Decision elsewhere;

    Ask(RunLife run, ApprovalRequest request, Panel ownPanel, World world, int timeout) {
        this.run = run;
        this.request = request;
        this.ownPanel = ownPanel;
        this.askedAt = world.now();
        this.wallAskedAt = world.wall.now();
        this.deadline = new Deadline(world, timeout);
        this.writesBefore = run.writes.size();
    }

    /** Returns who may approve it now. */
    Panel panel() {
        return ownPanel != null ? ownPanel : run.panel;
    }

    boolean offersGrant() {
        return request.grantScope().isPresent() && panel().required() == 1;
    }

    /** Returns how it ended, or null while that is not known. */
    Outcome outcome() {
        return abandoned ? audited : returned;
    }

    long endedAt() {
        return abandoned ? auditedAt : returnedAt;
    }

    boolean endedAs(Outcome.Kind kind) {
        return outcome() != null && outcome().kind() == kind;
    }

    /** Returns when the gateway first gave this reply. */
    long repliedAt(Gateway.Reply reply) {
        long first = VirtualTime.NEVER;
        for (Call call : calls) {
            first = call.reply == reply ? Math.min(first, call.repliedAt) : first;
        }
        return first;
    }

    @Override
    public String toString() {
        return request.id();
    }
}
