package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What cards may read of a run's requests. Nothing here changes them. */
public interface RequestsView {
    /** Rises with every change of the requests, and with nothing else. */
    long version();

    /** Returns the request whose turn it is, until it ends. */
    @Nullable
    Request active();

    /** Counts what is queued, shown or resolving. */
    int pendingCount();

    Approvers approversOf(Request request);

    List<Decision> offeredFor(Request request);

    Ticket ticketOf(Request request);

    /** Returns the id under which this person's click alone would approve the request, or null if it would not. */
    @Nullable
    String idIfMayAllowAlone(Request request, Operator person);

    Moment deadlineOf(Request request);

    /** Returns the ids of up to 10 of {@code approvers} who could allow the request and are not among {@code leftOut}. */
    List<String> mentions(Request request, Approvers approvers, List<Operator> leftOut);

    /** Returns the deadline that an undecided request has, or would get, if a card showed it now. */
    Moment deadlineIfShown(Moment now, Request request);

    /** Returns whether an expiry has brought the request up with too little time left for anyone to decide it. */
    boolean isTooLateToShow(Moment now, Request request);
}
