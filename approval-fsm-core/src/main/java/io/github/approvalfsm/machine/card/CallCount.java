package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;

/**
 * Counts a run's calls from its trail, so that the two always agree. An allowed call counts as run unless the host says
 * that it skipped it. A call that was withdrawn, or whose decision is unconfirmed, counts as neither.
 */
final class CallCount {
    private int ran;
    private int refused;

    void follow(AuditEvent event) {
        if (event instanceof AuditEvent.NotAsked call) {
            count(call.allowed());
        } else if (event instanceof AuditEvent.Ended ended) {
            count(ended.outcome());
        } else if (event instanceof AuditEvent.Corrected corrected) {
            count(corrected.outcome());
        } else if (event instanceof AuditEvent.Reported reported
                && reported.execution().status() == Execution.Status.SKIPPED) {
            ran--;
        }
    }

    private void count(Outcome outcome) {
        boolean isSettled = switch (outcome.kind()) {
            case APPROVED, REJECTED, EXPIRED, UNDELIVERABLE -> true;
            case NOT_ACCEPTED -> outcome.cause() != Cause.DUPLICATE_ID;
            case CANCELLED, RUN_ENDED, UNCONFIRMED -> false;
        };
        if (isSettled) {
            count(outcome.isApproved());
        }
    }

    private void count(boolean allowed) {
        if (allowed) {
            ran++;
        } else {
            refused++;
        }
    }

    int ran() {
        return ran;
    }

    int refused() {
        return refused;
    }
}
