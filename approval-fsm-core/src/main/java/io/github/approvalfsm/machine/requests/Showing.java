package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;

/**
 * What the cards know about a submission, which the click check needs.
 *
 * @param isOnOtherCard whether it came from a card that did not offer its request, or from a chat that is not the run's
 * @param since the monotonic time from which people could see its request, or {@link Moment#NEVER}
 * @param isInEscalationChat whether it came from the chat that its request escalates to
 */
public record Showing(boolean isOnOtherCard, long since, boolean isInEscalationChat) {}
