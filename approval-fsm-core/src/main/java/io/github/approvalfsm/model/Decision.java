package io.github.approvalfsm.model;

/** What a person chooses for a request. */
public enum Decision implements Click.Action {
    /** Allows this request alone. */
    ALLOW_ONCE,
    /** Allows this request, and the run's other requests with the same tool and grant scope. */
    ALLOW_FOR_RUN,
    /** Rejects this request. */
    REJECT,
    /**
     * Allows this request, and gives a timed grant: for the request's {@link ApprovalRequest#grantDuration}, it covers
     * the same tool and scope for the same requester in the same conversation.
     */
    ALLOW_FOR_A_WHILE;

    /** Returns true for every way to allow. */
    public boolean allows() {
        return this != REJECT;
    }

    /** Returns true for the ways to allow that cover other requests too. */
    public boolean grants() {
        return this == ALLOW_FOR_RUN || this == ALLOW_FOR_A_WHILE;
    }
}
