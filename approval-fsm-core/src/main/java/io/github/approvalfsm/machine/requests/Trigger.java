package io.github.approvalfsm.machine.requests;

/** What can happen to a request. {@link Transitions} says in which states each applies. */
enum Trigger {
    /** Its turn has come. */
    PROMOTE,
    /** Enough people have allowed it, or one has rejected it. */
    DECIDE,
    /** Its stored approval has reached the agent. */
    CONFIRM_APPROVAL,
    /** Its stored rejection has reached the agent. */
    CONFIRM_REJECTION,
    /** An earlier grant covers it. */
    GRANT,
    /** It ends with no decision: it expired, was cancelled or cannot be shown. */
    WITHDRAW,
    /** A person has answered or declined a question. */
    ANSWER,
    /** The host reports a decision from outside the run. */
    OVERRULE,
    /** Nobody will learn whether its stored decision reached the agent. */
    GIVE_UP,
    /** Its run has ended. */
    ARCHIVE
}
