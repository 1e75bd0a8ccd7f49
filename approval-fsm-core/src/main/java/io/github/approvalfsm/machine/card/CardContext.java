package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Deadlines;
import io.github.approvalfsm.machine.requests.Entitlements;
import io.github.approvalfsm.machine.requests.Journal;
import io.github.approvalfsm.machine.requests.RequestStack;
import io.github.approvalfsm.machine.time.Backoff;
import io.github.approvalfsm.model.Timing;
import java.util.List;

/**
 * What all cards of a run work from.
 *
 * @param origin the origin's title, ready to show; may be empty
 * @param requester the requester's id, ready to show; may be empty
 * @param results where the cards leave what they ask for or have learned, for the machine to take
 */
public record CardContext(
        String chat,
        String origin,
        String requester,
        Journal journal,
        RequestStack stack,
        Entitlements entitlements,
        Deadlines deadlines,
        CardRules rules,
        Backoff backoff,
        List<CardResult> results) {
    long millis(Timing timing) {
        return rules.timings().of(timing);
    }
}
