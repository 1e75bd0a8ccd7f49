package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a press that passes its checks into a vote, a stored decision or an ending (C2, C7, C8, D1). */
final class Decisions {
    private final Ledger run;
    private final Requests requests;
    private final Outbox outbox;
    private final Endings endings;
    private final ClickCheck check;
    private @Nullable Grants grants;

    Decisions(Ledger run, Requests requests, Outbox outbox, Endings endings) {
        this.run = run;
        this.requests = requests;
        this.outbox = outbox;
        this.endings = endings;
        check = new ClickCheck(run, requests);
    }

    ClickResult press(Press press, CardWriter writer) {
        Request request = check.requestOf(press);
        boolean onThisCard = !check.isOnOtherCard(press);
        if (request != null && onThisCard && press.ticket() != null && !request.hasEnded()) {
            // Only a card can have given the person this ticket, whatever became of the write's reply.
            request.waiting().shown(run.now);
        }
        ClickResult.Reason refusal = check.refusal(press, request);
        if (request != null && onThisCard) {
            check.noteTap(press.operator(), request);
        }
        ClickResult result =
                refusal != null ? refuse(press, request, refusal) : count(press, Objects.requireNonNull(request));
        if (onThisCard) {
            writer.clicked(result.isAccepted());
        }
        return result;
    }

    private ClickResult count(Press press, Request request) {
        Request.Waiting waiting = request.waiting();
        if (!press.decision().allows()) {
            waiting.votes = List.of(press.operator());
            return decide(press, request);
        }
        int before = waiting.votes.size();
        // A repeated vote is merged too, or its other ids could later pass for a second person.
        waiting.votes = Votes.with(waiting.votes, press.operator());
        if (waiting.votes.size() >= requests.approversOf(request).required()) {
            return decide(press, request);
        }
        if (waiting.votes.size() != before) {
            waiting.updatedAt = run.wall;
            run.version++;
        }
        return waiting.votes.size() > before
                ? accept(press, request, ClickResult.Progress.VOTE_COUNTED)
                : refuse(press, request, ClickResult.Reason.ALREADY_VOTED);
    }

    private ClickResult decide(Press press, Request request) {
        Request.Waiting waiting = request.waiting();
        waiting.decision = press.decision();
        waiting.comment = press.comment();
        request.moveTo(RequestState.RESOLVING, run);
        if (run.settings.hasGateway) {
            outbox.addDecision(request);
            return accept(press, request, ClickResult.Progress.CONFIRMING);
        }
        ClickResult result = accept(press, request, ClickResult.Progress.DECIDED);
        endings.confirm(request);
        if (press.decision() == Decision.ALLOW_FOR_RUN) {
            grants = grants == null ? new Grants() : grants;
            grants.add(waiting.asked, press.operator());
            requests.queued().forEach(this::applyGrants);
        }
        return result;
    }

    /** Approves a queued request if a grant covers it. */
    void applyGrants(Request request) {
        Operator granter =
                grants == null ? null : grants.granterOf(request.waiting().asked, requests.approversOf(request));
        if (granter != null) {
            endings.approveByGrant(request, granter);
        }
    }

    void dropGrants() {
        grants = null;
    }

    private ClickResult accept(Press press, Request request, ClickResult.Progress progress) {
        run.audit(new AuditEvent.ClickAccepted(
                run.id, run.instant(), request.id, press.operator(), press.decision(), progress));
        return ClickResult.accepted(progress);
    }

    private ClickResult refuse(Press press, @Nullable Request request, ClickResult.Reason reason) {
        Optional<String> requestId = Optional.ofNullable(request).map(known -> known.id);
        run.audit(new AuditEvent.ClickRefused(
                run.id, run.instant(), requestId, press.operator(), press.decision(), reason));
        return ClickResult.refused(reason);
    }
}
