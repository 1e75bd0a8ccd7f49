package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a submission that has passed the click check into a vote, a stored decision or an outcome. */
record Decisions(Journal journal, RequestStack stack, Entitlements entitlements, Outcomes outcomes) {

    ClickResult count(Moment now, Submission submission, Request request) {
        if (submission.action() instanceof Click.Response response) {
            outcomes.answer(now, request, response, submission);
            return ClickResult.accepted(ClickResult.Progress.DECIDED);
        }
        if (submission.action() == Decision.REJECT) {
            return decide(now, submission, request, List.of(submission.operator()));
        }
        Pending pending = request.pending();
        int before = pending.votes.size();
        // A repeated vote is merged too, or its other ids could later pass for a second person.
        pending.everyVote = Votes.with(pending.everyVote, submission.operator());
        if (entitlements.countsOnlyInEscalationChat(request, submission.operator())) {
            pending.passersBy = Stream.concat(pending.passersBy.stream(), submission.operator().ids().stream())
                    .distinct()
                    .toList();
        }
        recount();
        int after = pending.votes.size();
        if (after >= entitlements.of(request).required()) {
            return decide(now, submission, request, pending.votes);
        }
        if (after != before) {
            pending.updatedAt = now;
            journal.raiseVersion();
        }
        return after > before
                ? accept(now, submission, request, ClickResult.Progress.VOTE_COUNTED)
                : refuse(now, submission, request, ClickResult.Reason.ALREADY_VOTED);
    }

    private ClickResult decide(Moment now, Submission submission, Request request, List<Operator> by) {
        ApprovalRequest asked = request.toApprove();
        Decision decision = (Decision) submission.action();
        request.pending().store(decision, by, submission.comment());
        stack.move(now, request, Trigger.DECIDE);
        if (journal.rules.hasGateway()) {
            journal.add(
                    new Change.ForGateway(asked, request.sequence, decision, Cause.DECIDED, by, submission.comment()));
            return accept(now, submission, request, ClickResult.Progress.CONFIRMING);
        }
        ClickResult result = accept(now, submission, request, ClickResult.Progress.DECIDED);
        outcomes.confirm(now, request, decision);
        if (decision == Decision.ALLOW_FOR_RUN) {
            entitlements.grant(asked, submission.operator());
            stack.queued().forEach(queued -> applyGrants(now, queued));
        }
        return result;
    }

    /** Approves a queued request that an earlier "allow for this run" covers, if its author could still give one. */
    void applyGrants(Moment now, Request request) {
        for (Operator granter : entitlements.grantersOf(request.asked())) {
            if (entitlements.mayGrant(request, granter)) {
                outcomes.approveByGrant(now, request, granter);
                return;
            }
        }
    }

    /** Counts only the votes of people who may allow now. */
    void recount() {
        Request request = stack.undecided();
        if (request != null && !request.pending().everyVote.isEmpty()) {
            request.pending().votes = request.pending().everyVote.stream()
                    .filter(voter -> entitlements.voteCounts(request, voter))
                    .toList();
        }
    }

    /** Drops the votes of people who may no longer allow. They must vote again if they are brought back. */
    void dropVotesOfTheUnentitled() {
        recount();
        Request request = stack.undecided();
        if (request != null) {
            request.pending().everyVote = request.pending().votes;
        }
    }

    private ClickResult accept(Moment now, Submission submission, Request request, ClickResult.Progress progress) {
        journal.audit(new AuditEvent.ClickAccepted(
                journal.run,
                now.instant(),
                request.id(),
                submission.operator(),
                (Decision) submission.action(),
                progress));
        return ClickResult.accepted(progress);
    }

    ClickResult refuse(Moment now, Submission submission, @Nullable Request request, ClickResult.Reason why) {
        Optional<String> id = Optional.ofNullable(request).map(Request::id);
        Operator person = submission.operator();
        journal.audit(
                submission.action() instanceof Decision decision
                        ? new AuditEvent.ClickRefused(journal.run, now.instant(), id, person, decision, why)
                        : new AuditEvent.AnswerRefused(journal.run, now.instant(), id, person, why));
        return ClickResult.refused(why);
    }
}
