package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.card.CardRules;
import io.github.approvalfsm.machine.requests.RequestRules;
import io.github.approvalfsm.machine.time.Timings;

/** What all runs of one engine share. */
public record Settings(RequestRules rules, CardRules cardRules) {
    public Timings timings() {
        return cardRules.timings();
    }
}
