package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a submission that has passed the click check into a vote, a stored decision or an outcome. */
final class Decisions {
    private final Journal journal;
    private final RequestStack stack;
    private final Entitlements entitlements;
    private final Outcomes outcomes;
    private final boolean hasGateway;
    private final Grants grants = new Grants();

    Decisions(Journal journal, RequestStack stack, Entitlements entitlements, Outcomes outcomes, boolean hasGateway) {
        this.journal = journal;
        this.stack = stack;
        this.entitlements = entitlements;
        this.outcomes = outcomes;
        this.hasGateway = hasGateway;
    }

    ClickResult count(Moment now, Submission submission, Request request) {
        if (request.isQuestion()) {
            outcomes.answer(now, request, submission);
            return ClickResult.accepted(ClickResult.Progress.DECIDED);
        }
        Pending pending = request.pending();
        if (!submission.decision().allows()) {
            pending.setVotes(List.of(submission.operator()), rejecter -> true);
            return decide(now, submission, request);
        }
        int before = pending.votes().size();
        // A repeated vote is merged too, or its other ids could later pass for a second person.
        setVotes(request, Votes.with(pending.everyVote(), submission.operator()));
        int after = pending.votes().size();
        if (after >= entitlements.of(request).required()) {
            return decide(now, submission, request);
        }
        if (after != before) {
            pending.touch(now);
            journal.raiseVersion();
        }
        return after > before
                ? accept(now, submission, request, ClickResult.Progress.VOTE_COUNTED)
                : refuse(now, submission, request, ClickResult.Reason.ALREADY_VOTED);
    }

    private ClickResult decide(Moment now, Submission submission, Request request) {
        Pending pending = request.pending();
        pending.store(submission.decision(), submission.comment());
        stack.move(now, request, Trigger.DECIDE);
        if (hasGateway) {
            journal.add(new Change.ForGateway(
                    pending.asked(),
                    request.sequence(),
                    submission.decision(),
                    Cause.DECIDED,
                    pending.votes(),
                    submission.comment()));
            return accept(now, submission, request, ClickResult.Progress.CONFIRMING);
        }
        ClickResult result = accept(now, submission, request, ClickResult.Progress.DECIDED);
        outcomes.confirm(now, request, submission.decision());
        if (submission.decision() == Decision.ALLOW_FOR_RUN) {
            grants.add(pending.asked(), submission.operator());
            stack.queued().forEach(queued -> applyGrants(now, queued));
        }
        return result;
    }

    /** Approves a queued request that an earlier "allow for this run" covers, if its author could still give one. */
    void applyGrants(Moment now, Request request) {
        for (Operator granter : grants.grantersOf(request.pending().asked())) {
            if (entitlements.mayGrant(request, granter)) {
                outcomes.approveByGrant(now, request, granter);
                return;
            }
        }
    }

    /** Drops the votes of people who may no longer allow. They must vote again if they are brought back. */
    void dropVotesOfTheUnentitled() {
        Request active = recount();
        if (active != null) {
            setVotes(active, active.pending().votes());
        }
    }

    /** Counts only the votes of people who may allow now, and returns the request if it has any votes to count. */
    @Nullable
    Request recount() {
        Request active = stack.active();
        if (active == null
                || !active.isUndecided()
                || active.pending().everyVote().isEmpty()) {
            return null;
        }
        setVotes(active, active.pending().everyVote());
        return active;
    }

    private void setVotes(Request request, List<Operator> everyVote) {
        request.pending().setVotes(everyVote, voter -> entitlements.mayAllow(request, voter));
    }

    void dropGrants() {
        grants.clear();
    }

    private ClickResult accept(Moment now, Submission submission, Request request, ClickResult.Progress progress) {
        journal.audit(new AuditEvent.ClickAccepted(
                journal.run(), now.instant(), request.id(), submission.operator(), submission.decision(), progress));
        return ClickResult.accepted(progress);
    }

    ClickResult refuse(Moment now, Submission submission, @Nullable Request request, ClickResult.Reason refusal) {
        Optional<String> requestId = Optional.ofNullable(request).map(Request::id);
        journal.audit(
                submission.response() != null
                        ? new AuditEvent.AnswerRefused(
                                journal.run(), now.instant(), requestId, submission.operator(), refusal)
                        : new AuditEvent.ClickRefused(
                                journal.run(),
                                now.instant(),
                                requestId,
                                submission.operator(),
                                submission.decision(),
                                refusal));
        return ClickResult.refused(refusal);
    }
}
