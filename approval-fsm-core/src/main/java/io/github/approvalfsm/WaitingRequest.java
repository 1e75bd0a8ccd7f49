package io.github.approvalfsm;

import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.RunSnapshot;
import java.util.List;

/**
 * A request or a question that waits for a certain person, as {@link Approvals#waitingFor} found it.
 *
 * @param run its run, on which the host may call {@code decide} for that person
 * @param request its text, votes and deadline
 * @param cards the cards on which that person's click would count, oldest first
 */
public record WaitingRequest(ApprovalRun run, RunSnapshot.Pending request, List<PostedCard> cards) {
    /** Copies the list. */
    public WaitingRequest {
        cards = List.copyOf(cards);
    }
}
