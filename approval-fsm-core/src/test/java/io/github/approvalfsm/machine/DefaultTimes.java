package io.github.approvalfsm.machine;

/** The times that the manual promises, in milliseconds. They are written out so that a changed default fails a test. */
final class DefaultTimes {
    static final long REQUEST_TIMEOUT = 600_000;
    static final long GATEWAY_TIMEOUT = 3_000;
    static final long WRITE_TIMEOUT = 10_000;
    static final long SHORTEST_BACKOFF = 200;
    static final long LONGEST_BACKOFF = 10_000;
    static final long WRITE_SPACING = 250;
    static final long FAILURE_REPAINT = 30_000;
    static final long CLICK_PAUSE = 500;
    static final long CLICK_REPAINT = 4_000;
    static final long DOUBLE_TAP = 1_000;
    static final long LINGER = 5_000;
    static final long REMINDER = 180_000;
    static final long PERMANENT_FAILURE_PROBE = 60_000;
    static final long PERMANENT_FAILURE_GIVE_UP = 300_000;

    private DefaultTimes() {}
}
