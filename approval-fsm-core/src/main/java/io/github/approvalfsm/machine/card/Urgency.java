package io.github.approvalfsm.machine.card;

/** How soon a write should go when writes compete for the platform's limits, most urgent first. */
public enum Urgency {
    /** A person is waiting for it: a request's first buttons, or the sign that a decision has counted. */
    AWAITED,
    /** Any other change that a person would see. */
    CHANGE,
    /** A reminder, a reply, or a repaint of what the card most likely shows already. */
    BACKGROUND,

    /** A task card's news while its run is open. */
    PROGRESS;

    /** Writes of the rank {@link #PROGRESS} take at most one in this many places of any limit. */
    public static final int PROGRESS_DIVISOR = 4;
}
