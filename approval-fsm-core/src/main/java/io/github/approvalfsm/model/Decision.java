package io.github.approvalfsm.model;

/** What a person chooses for a request. */
public enum Decision implements Click.Action {
    /** Allows this request alone. */
    ALLOW_ONCE,
    /** Allows this request, and the run's other requests with the same tool and grant scope. */
    ALLOW_FOR_RUN,
    /** Rejects this request. */
    REJECT;

    /** Returns true for both ways to allow. */
    public boolean allows() {
        return this != REJECT;
    }
}
