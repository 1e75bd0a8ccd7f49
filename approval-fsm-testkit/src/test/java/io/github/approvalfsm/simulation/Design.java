package io.github.approvalfsm.simulation;

/** The documented limits, and durations in milliseconds. They are repeated here so that a changed one fails the check. */
final class Design {
    static final long CLICK_PAUSE = 500;
    static final long DOUBLE_TAP = 1_000;
    static final long GATEWAY_TIMEOUT = 3_000;
    static final long SOONEST_COPY = 3_000;
    static final long CLICK_REPAINT = 4_000;
    static final long SHUTDOWN_WAIT = 5_000;
    static final long LINGER = 5_000;
    static final long WRITE_TIMEOUT = 10_000;
    static final long LONGEST_BACKOFF = 10_000;
    static final long LEAST_TIME_TO_SHOW = 10_000;
    static final long STILL_WATCHING = 10_000;
    static final long FAILURE_REPAINT = 30_000;
    static final long PERMANENT_PROBE = 60_000;
    /** Writes may be slow for a minute after a failure, and for another after the first success. */
    static final long RECOVERY = 120_000;

    static final long PERMANENT_GIVE_UP = 300_000;
    static final long DECISION_GIVE_UP = 300_000;
    static final int CARD_GIVE_UP = 3_600_000;

    /** A run whose cards only wait for their turn is given up this many times later. */
    static final long BACKLOG_PATIENCE = 4;

    static final int MOST_TIMEOUTS = 6;
    static final int KEPT_CARDS = 20;

    /** In the run's chat, in two others, and for an escalation. */
    static final int MOST_CARDS_OF_A_REQUEST = 4;

    private Design() {}
}
