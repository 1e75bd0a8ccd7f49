package io.github.approvalfsm.model;

import io.github.approvalfsm.internal.Checks;
import java.time.Duration;

/** Every duration that the engine uses, with its default. Change one with the builder's {@code timing}. */
public enum Timing {
    /** How long people have to decide a request: 10 minutes. */
    REQUEST_TIMEOUT(600_000, 1),
    /** How long one gateway call may take: 3 s. */
    GATEWAY_TIMEOUT(3_000, 1),
    /** How long one card write may take: 10 s. */
    WRITE_TIMEOUT(10_000, 1),
    /** The shortest wait before a retry: 200 ms. */
    SHORTEST_BACKOFF(200, 1),
    /** The longest wait before a retry, unless the platform names a longer one: 10 s. */
    LONGEST_BACKOFF(10_000, 1),
    /** How long a decision is retried before it is reported as unconfirmed: 5 minutes. */
    DECISION_GIVE_UP(300_000, 1),
    /** How long a card is retried after its run ended: 1 hour. One that only waits for its turn has four times that. */
    CARD_GIVE_UP(3_600_000, 1),
    /** The least time between the starts of two writes of a card: 250 ms. */
    WRITE_SPACING(250, 0),
    /** How long after a failed write, which may still land, the card is painted again: 30 s. */
    FAILURE_REPAINT(30_000, 0),
    /** How long after a click the card is painted; after an accepted click no write starts sooner: 500 ms. */
    CLICK_PAUSE(500, 0),
    /** How long after a click the card is painted a second time: 4 s. */
    CLICK_REPAINT(4_000, 0),
    /** How long an approver's click on one request blocks clicks on the run's others, and holds back the next card: 1 s. */
    DOUBLE_TAP(1_000, 0),
    /** How long an ended run notices clicks after its last write, and takes reports after its end: 5 s. */
    LINGER(5_000, 0),
    /** How long closing the engine waits for rejections, closing writes and listeners: 5 s. */
    SHUTDOWN_WAIT(5_000, 0),
    /** How long after a card showed a request its approvers are reminded: 3 minutes. */
    REMINDER(180_000, 0);

    private final Duration byDefault;
    private final Duration shortest;

    Timing(long defaultMillis, long shortestMillis) {
        byDefault = Duration.ofMillis(defaultMillis);
        shortest = Duration.ofMillis(shortestMillis);
    }

    /** Returns the value used unless the builder sets another. */
    public Duration byDefault() {
        return byDefault;
    }

    /**
     * Returns {@code value} if it suits this timing. Pauses may be zero; timeouts and backoff start at 1 ms.
     *
     * @throws IllegalArgumentException if it is too short, or over 365 days
     */
    public Duration check(Duration value) {
        return Checks.between(shortest, value, name());
    }
}
