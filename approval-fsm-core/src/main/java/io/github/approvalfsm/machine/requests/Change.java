package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Ending;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import java.util.List;

/** What an event did to the requests, for the cards, the outbox and the engine to follow. */
public sealed interface Change {
    /** An event that is not {@code essential} tells nothing about an accepted request, so a full queue may drop it. */
    record Audited(AuditEvent event, boolean essential) implements Change {}

    /** A request was turned away because its text cannot be shown. */
    record Unshowable(Request request, Outcome outcome) implements Change {}

    /** The request has an outcome, or there is more to say about that. */
    sealed interface ToOutcome extends Change {
        Request request();
    }

    record Reported(Request request, CardView.Report report) implements ToOutcome {}

    /** {@code chosen} has the numbers of the options that a person chose for a question. */
    record Ended(Request request, Ending ending, Comment comment, List<Integer> chosen) implements ToOutcome {}

    /** The host gave the true decision of a request that had ended unconfirmed. */
    record Corrected(Request request, Outcome outcome) implements ToOutcome {}

    /**
     * The gateway must be sent this: a person's decision, or the rejection of a request that ended undecided.
     *
     * @param sequence {@link #UNSEEN} if the run has no room to remember the request's id
     */
    record ForGateway(
            ApprovalRequest asked, int sequence, Decision decision, Cause cause, List<Operator> by, Comment comment)
            implements Change {
        public static final int UNSEEN = 0;
    }

    record GrantGiven(Grant grant) implements Change {}

    /** The timed grant has approved one request. */
    record GrantUsed(Grant grant) implements Change {}

    /** The table had no move for the event. */
    record Ignored() implements Change {}
}
