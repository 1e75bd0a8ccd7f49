package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import java.util.List;
import java.util.Objects;

/** Who may decide each of a run's requests, and which buttons they get. */
final class Entitlements {
    private static final List<Decision> ONCE = List.of(Decision.ALLOW_ONCE, Decision.REJECT);
    private static final List<Decision> ONCE_OR_FOR_RUN = List.of(Decision.values());

    private Approvers ofRun;

    Entitlements(Approvers ofRun) {
        this.ofRun = ofRun;
    }

    Approvers ofRun() {
        return ofRun;
    }

    void replace(Approvers approvers) {
        ofRun = approvers;
    }

    Approvers of(Request request) {
        return Objects.requireNonNullElse(request.ownApprovers(), ofRun);
    }

    List<Decision> offered(Request request) {
        return request.pending().asked().grantScope().isPresent() && of(request).required() == 1
                ? ONCE_OR_FOR_RUN
                : ONCE;
    }
}
