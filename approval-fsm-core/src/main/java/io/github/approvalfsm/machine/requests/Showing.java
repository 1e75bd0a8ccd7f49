package io.github.approvalfsm.machine.requests;

/**
 * What the cards know about a submission, which the click check needs.
 *
 * @param isOnOtherCard whether it came from a card that did not offer its request, or from a chat that is not the run's
 * @param wasShown whether people could surely see its request where it came from
 * @param isInEscalationChat whether it came from the chat that its request escalates to
 */
public record Showing(boolean isOnOtherCard, boolean wasShown, boolean isInEscalationChat) {}
