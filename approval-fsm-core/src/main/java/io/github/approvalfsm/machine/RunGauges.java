package io.github.approvalfsm.machine;

/** One run's share of the engine's gauges. Ages are in milliseconds, and zero when nothing waits. */
public record RunGauges(
        boolean isOpen, int pending, long oldestPendingAge, int unconfirmed, long oldestUnconfirmedAge) {}
