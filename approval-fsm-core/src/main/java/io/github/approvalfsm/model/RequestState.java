package io.github.approvalfsm.model;

/** Where a request stands in its run. */
public enum RequestState {
    /** Waits behind the active request. */
    QUEUED,
    /** Is the active request, and waits for a person. */
    DISPLAYING_PENDING,
    /** Is decided, and waits for the gateway to confirm that. */
    RESOLVING,
    /** Was allowed through this run, and confirmed. */
    RESOLVED_APPROVED,
    /** Was rejected through this run, and confirmed. */
    RESOLVED_REJECTED,
    /** Ended in any other way, or its run has ended. */
    ARCHIVED
}
