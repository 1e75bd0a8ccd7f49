package io.github.approvalfsm;

import io.github.approvalfsm.machine.Waiter;
import io.github.approvalfsm.model.Outcome;
import java.util.concurrent.CompletableFuture;

/** The future that {@code ask} returns. It tells the engine's completion from anyone else's (M5). */
final class OutcomeFuture extends CompletableFuture<Outcome> implements Waiter {
    private volatile boolean delivered;

    @Override
    public void deliver(Outcome outcome) {
        delivered = true;
        complete(outcome);
    }

    /** Withdraws the request if the future is completed or cancelled from outside. */
    void onAbandon(ApprovalRun run, String requestId) {
        var unused = handle((outcome, error) -> !delivered && run.cancel(requestId));
    }
}
