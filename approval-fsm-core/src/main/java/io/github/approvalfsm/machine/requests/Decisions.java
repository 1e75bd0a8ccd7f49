package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a submission that has passed the click check into a vote, a stored decision or an outcome. */
record Decisions(Journal journal, RequestStack stack, Entitlements entitlements, Outcomes outcomes) {
    private static final int LABEL_LENGTH = 100;

    ClickResult count(Moment now, Submission submission, Request request) {
        if (submission.action() instanceof Click.Response response) {
            outcomes.answer(now, request, response, submission);
            return ClickResult.accepted(ClickResult.Progress.DECIDED);
        }
        if (submission.action() == Decision.REJECT) {
            return decide(now, submission, request, List.of(submission.operator()));
        }
        Pending pending = request.pending();
        int before = pending.votes().size();
        Operator voter = submission.operator();
        pending.vote(voter, (Decision) submission.action(), entitlements.countsOnlyInEscalationChat(request, voter));
        recount();
        int after = pending.votes().size();
        if (after >= entitlements.of(request).required()) {
            return decide(now, submission, request, pending.votes());
        }
        if (after != before) {
            pending.touch(now);
            journal.raiseVersion();
        }
        return after > before
                ? accept(now, submission, request, ClickResult.Progress.VOTE_COUNTED)
                : refuse(now, submission, request, ClickResult.Reason.ALREADY_VOTED);
    }

    private ClickResult decide(Moment now, Submission submission, Request request, List<Operator> by) {
        ApprovalRequest asked = request.toApprove();
        RequestText text = request.pending().text;
        Decision decision = agreed(request, (Decision) submission.action(), by);
        request.pending().store(decision, by, submission.comment());
        stack.move(now, request, Trigger.DECIDE);
        if (journal.rules.hasGateway()) {
            journal.add(
                    new Change.ForGateway(asked, request.sequence, decision, Cause.DECIDED, by, submission.comment()));
            return accept(now, submission, request, ClickResult.Progress.CONFIRMING);
        }
        ClickResult result = accept(now, submission, request, ClickResult.Progress.DECIDED);
        outcomes.confirm(now, request, decision);
        if (decision.grants()) {
            List<Grant> given = List.of();
            if (decision == Decision.ALLOW_FOR_RUN) {
                entitlements.grant(asked, submission.operator());
            } else {
                given = List.of(give(now, request, asked, text, by));
            }
            for (Request queued : stack.queued()) {
                applyGrants(now, queued, given);
            }
        }
        return result;
    }

    /** A timed grant needs everyone who allowed to have chosen it. Otherwise they have allowed this request alone. */
    private Decision agreed(Request request, Decision last, List<Operator> by) {
        boolean lacksSomeone = last == Decision.ALLOW_FOR_A_WHILE
                && !by.stream()
                        .allMatch(voter ->
                                request.pending().choseGrant(voter) && entitlements.mayGrant(request, last, voter));
        return lacksSomeone ? Decision.ALLOW_ONCE : last;
    }

    private Grant give(Moment now, Request request, ApprovalRequest asked, RequestText text, List<Operator> givers) {
        Grant grant = new Grant(
                journal.run.generation() + "-" + request.sequence,
                asked.tool(),
                asked.grantScope().orElseThrow(),
                Excerpt.of(text.tool() + " · " + text.grantScope())
                        .shortenedTo(LABEL_LENGTH)
                        .marked(),
                givers,
                Stream.concat(Stream.of(entitlements.namedForRun()), asked.approvers().stream())
                        .toList(),
                now.plus(asked.grantDuration().orElseThrow().toMillis()));
        journal.audit(new AuditEvent.GrantStarted(
                journal.run,
                now.instant(),
                asked.id(),
                grant.id(),
                grant.tool(),
                grant.scope(),
                givers,
                grant.end().instant()));
        journal.add(new Change.GrantGiven(grant));
        return grant;
    }

    /**
     * Approves a queued request that an "allow for this run" or one of the {@code timed} grants covers, if those who gave
     * that could still give it for this request.
     */
    void applyGrants(Moment now, Request request, List<Grant> timed) {
        for (Operator granter : entitlements.grantersOf(request.asked())) {
            if (entitlements.mayGrant(request, Decision.ALLOW_FOR_RUN, granter)) {
                outcomes.approveByGrant(
                        now, request, Decision.ALLOW_FOR_RUN, List.of(granter), "allowed for the run by an approver");
                return;
            }
        }
        for (Grant grant : timed) {
            List<Operator> givers = grant.givers().stream()
                    .filter(giver -> entitlements.mayGrant(request, Decision.ALLOW_FOR_A_WHILE, giver))
                    .toList();
            if (grant.covers(request.asked())
                    && givers.size() >= entitlements.of(request).required()) {
                journal.audit(new AuditEvent.GrantUsed(journal.run, now.instant(), request.id(), grant.id()));
                journal.add(new Change.GrantUsed(grant));
                outcomes.approveByGrant(now, request, Decision.ALLOW_FOR_A_WHILE, givers, "allowed by a timed grant");
                return;
            }
        }
    }

    /** Counts only the votes of people who may allow now. */
    void recount() {
        Request request = stack.undecided();
        if (request != null) {
            request.pending().recount(voter -> entitlements.voteCounts(request, voter));
        }
    }

    /** Drops the votes of people who may no longer allow. They must vote again if they are brought back. */
    void dropVotesOfTheUnentitled() {
        recount();
        Request request = stack.undecided();
        if (request != null) {
            request.pending().forgetLapsedVotes();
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
