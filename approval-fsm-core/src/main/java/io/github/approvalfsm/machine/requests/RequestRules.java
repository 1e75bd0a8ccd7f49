package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;

/**
 * The engine's settings that requests follow.
 *
 * @param instance the engine's name, which its tickets carry
 * @param hasGateway whether a decision must be confirmed before it counts
 * @param timeout in milliseconds, or {@link Moment#NEVER}
 */
public record RequestRules(
        String instance, boolean hasGateway, long timeout, long doubleTap, int maxPending, int maxIds) {}
