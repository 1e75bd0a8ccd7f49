package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Prompt;
import java.util.List;
import java.util.Optional;

/**
 * The terms of a timed grant. The engine keeps it, since it may outlive its run, and passes it in with each request that
 * it might cover.
 *
 * @param label its tool and scope, masked and shortened for a card
 * @param approvers those of the run and of the request in which it was given, who may stop it
 */
public record Grant(
        String id,
        String tool,
        String scope,
        String label,
        List<Operator> givers,
        List<Approvers> approvers,
        Moment end) {
    boolean covers(Prompt prompt) {
        return prompt instanceof ApprovalRequest asked
                && asked.tool().equals(tool)
                && asked.grantScope().equals(Optional.of(scope));
    }

    @Override
    public String toString() {
        return "Grant[" + id + "]";
    }
}
