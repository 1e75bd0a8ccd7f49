package io.github.approvalfsm.testkit;

import java.time.Instant;
import java.util.List;

/**
 * A new message that calls people to a request. An edit of a card is none.
 *
 * @param kind what was posted
 * @param chat where it was posted
 * @param requestId the request that it is about
 * @param mentions the ids of those whom it notifies; empty if anyone may decide
 * @param at when, in virtual time, it landed
 */
public record Notification(Kind kind, String chat, String requestId, List<String> mentions, Instant at) {
    /** What was posted. */
    public enum Kind {
        /** A new card with buttons. */
        CARD,
        /** A reminder under a card. */
        REMINDER
    }

    /** Keeps a copy of the mentions. */
    public Notification {
        mentions = List.copyOf(mentions);
    }
}
