package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows what an agent says has become of its calls. It puts results on cards, and what ran unasked in the trail. */
final class CallWatch {
    private static final Logger LOG = LoggerFactory.getLogger(AcpAgent.class);

    private final Task task;
    private final BooleanSupplier isCancelled;
    private final Runnable onUnapprovedAct;

    CallWatch(Task task, BooleanSupplier isCancelled, Runnable onUnapprovedAct) {
        this.isCancelled = isCancelled;
        this.task = task;
        this.onUnapprovedAct = onUnapprovedAct;
    }

    void follow(JsonNode update, boolean mayBeNew) {
        Call call = task.session().calls().of(update, mayBeNew);
        if (call.isOver()) {
            return;
        }
        call.update(update);
        boolean isCompleted = call.status().equals("completed");
        if (!isCompleted && !call.status().equals("failed")) {
            return;
        }
        if (isCompleted && call.lacksApproval()) {
            LOG.warn(
                    "{}: the turn is cancelled, because a call of kind {} ran without approval",
                    task.run().id(),
                    call.kind());
            audit(call, "the agent ran it without approval, so the turn was cancelled");
            onUnapprovedAct.run();
        } else if (!call.wasAsked()) {
            audit(call, isCompleted ? "the agent ran it without asking" : "the agent tried it without asking");
        }
        Optional<Boolean> wentWell =
                isCompleted ? task.session().profile().wentWell(call.kind(), update) : Optional.of(false);
        // Agents report a call that a cancellation cut off as failed, though nobody knows how much of it was done.
        wentWell.filter(succeeded -> succeeded || !isCancelled.getAsBoolean()).ifPresent(call::finish);
        call.end();
    }

    /** A call that is still running keeps a card with no result, since none is known. A refused one is still watched. */
    void endTask() {
        for (Call call : task.session().calls().all()) {
            if (!call.wasAsked() && call.takeStatus("in_progress")) {
                audit(call, "the agent began it without asking");
            }
            if (call.wasAsked() && !call.wasRefused()) {
                call.end();
            }
        }
    }

    private void audit(Call call, String reason) {
        if (!task.run().reportUnasked(call.report().forAudit(), reason)) {
            LOG.warn(
                    "{}: the audit trail did not take a call of kind {}: {}",
                    task.run().id(),
                    call.kind(),
                    reason);
        }
    }
}
