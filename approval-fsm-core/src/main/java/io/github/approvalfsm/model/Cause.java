package io.github.approvalfsm.model;

/** What ended a request. It refines {@link Outcome.Kind}, and tells the gateway why it gets a resolution. */
public enum Cause {
    /** A person clicked, or typed a decision. */
    DECIDED,
    /** An earlier {@link Decision#ALLOW_FOR_RUN} or {@link Decision#ALLOW_FOR_A_WHILE} covers the request. */
    GRANTED,
    /** The host reported a decision that was made outside this run. */
    DECIDED_ELSEWHERE,
    /** Nobody decided in time. */
    EXPIRED,
    /** The host withdrew the request. */
    CANCELLED,
    /** The run was closed. */
    RUN_ENDED,
    /** The engine was closed. */
    SHUTDOWN,
    /** The request could not be shown. */
    UNDELIVERABLE,
    /** The run has seen this request id before. */
    DUPLICATE_ID,
    /** The request, or its run, is over a limit. */
    OVER_LIMIT,
    /** The gateway refused the decision. */
    GATEWAY_REFUSED,
    /** The gateway did not confirm the decision in time. */
    GATEWAY_SILENT,
    /** The request expired before any card had shown it. */
    EXPIRED_UNSEEN,
    /** The request's text is too large to be shown. */
    TOO_LARGE,
    /** Too few people may allow the request: its team is too small, or its requester is barred and unknown or needed. */
    NO_APPROVER,
    /** A person stopped the run. */
    STOPPED
}
