package io.github.approvalfsm.model;

import java.time.Instant;

/**
 * How a request ended a short while ago.
 *
 * @param kind how it ended
 * @param at when it ended
 */
public record RecentEnding(Outcome.Kind kind, Instant at) {}
