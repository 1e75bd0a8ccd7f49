package io.github.approvalfsm.simulation;

/** The documented durations in milliseconds. They are repeated here so that a changed default fails the check. */
final class Design {
    static final long WRITE_SPACING = 250;
    static final long CLICK_PAUSE = 500;
    static final long DOUBLE_TAP = 1_000;
    static final long BUTTON_GAP = 1_000;
    static final long GATEWAY_TIMEOUT = 3_000;
    static final long CLICK_REPAINT = 4_000;
    static final long SHUTDOWN_WAIT = 5_000;
    static final long WRITE_TIMEOUT = 10_000;
    static final long LONGEST_BACKOFF = 10_000;
    static final long FAILURE_REPAINT = 30_000;
    static final long GIVE_UP = 300_000;

    private Design() {}
}
