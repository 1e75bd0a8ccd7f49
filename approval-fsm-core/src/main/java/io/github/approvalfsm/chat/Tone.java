package io.github.approvalfsm.chat;

/** Where a card's request stands, at a glance. A binding draws it as a colour or an icon. */
public enum Tone {
    /** It waits for a person. */
    WAITING,
    /** It is decided, and the gateway has yet to confirm that. A task card has this tone while its run is open. */
    CONFIRMING,
    /** It was allowed, and nothing is known to have gone wrong. */
    ALLOWED,
    /** It was allowed, and the tool failed. */
    FAILED,
    /** It was rejected. */
    REJECTED,
    /** Whether its decision took effect is unknown. */
    UNKNOWN,
    /** Nothing ran, though nobody rejected it. A task card has this tone once its run is over. */
    NEUTRAL
}
