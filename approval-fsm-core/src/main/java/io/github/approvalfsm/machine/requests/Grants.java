package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What people have allowed for the rest of the run. */
final class Grants {
    private record Scope(String tool, Optional<String> scope) {
        Scope(ApprovalRequest asked) {
            this(asked.tool(), asked.grantScope());
        }
    }

    private final Map<Scope, List<Operator>> granters = new HashMap<>();

    void add(ApprovalRequest asked, Operator granter) {
        granters.computeIfAbsent(new Scope(asked), scope -> new ArrayList<>()).add(granter);
    }

    void clear() {
        granters.clear();
    }

    /** Returns someone whose grant covers the request, and who could approve it alone now. */
    @Nullable
    Operator granterOf(ApprovalRequest asked, Approvers approvers) {
        if (granters.isEmpty() || approvers.required() > 1) {
            return null;
        }
        return granters.getOrDefault(new Scope(asked), List.of()).stream()
                .filter(approvers::includes)
                .findFirst()
                .orElse(null);
    }
}
