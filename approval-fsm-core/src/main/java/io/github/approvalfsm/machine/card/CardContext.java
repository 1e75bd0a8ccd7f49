package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Deadlines;
import io.github.approvalfsm.machine.requests.Entitlements;
import io.github.approvalfsm.machine.requests.RequestStack;

/**
 * What the cards read of their run.
 *
 * @param origin the origin's title, ready to show; may be empty
 * @param requester the requester's id, ready to show; may be empty
 */
public record CardContext(
        String chat,
        String origin,
        String requester,
        RequestStack stack,
        Entitlements entitlements,
        Deadlines deadlines,
        WriterContext shared) {}
