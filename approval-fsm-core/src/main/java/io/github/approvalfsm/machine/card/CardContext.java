package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.time.Backoff;
import io.github.approvalfsm.machine.time.Timings;
import io.github.approvalfsm.model.RunId;

/** What all cards of a run work from. The origin's title and the requester's id are ready to show, and may be empty. */
public record CardContext(
        RunId run,
        String chat,
        String origin,
        String requester,
        RequestsView requests,
        CardRules rules,
        Backoff backoff) {
    Timings timings() {
        return rules.timings();
    }
}
