package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What people have allowed for the rest of the run. */
final class Grants {
    private record Scope(String tool, Optional<String> scope) {
        Scope(ApprovalRequest asked) {
            this(asked.tool(), asked.grantScope());
        }
    }

    /** Most runs have no grant, and then keep no table. */
    private Map<Scope, List<Operator>> granters = Map.of();

    void add(ApprovalRequest asked, Operator granter) {
        if (granters.isEmpty()) {
            granters = new HashMap<>();
        }
        granters.computeIfAbsent(new Scope(asked), scope -> new ArrayList<>()).add(granter);
    }

    void clear() {
        granters = Map.of();
    }

    /** Returns those who have allowed this request's tool and scope. */
    List<Operator> grantersOf(ApprovalRequest asked) {
        return granters.isEmpty() ? List.of() : granters.getOrDefault(new Scope(asked), List.of());
    }
}
