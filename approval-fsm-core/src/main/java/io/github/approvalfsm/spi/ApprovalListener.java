package io.github.approvalfsm.spi;

/** Receives the audit trail. */
@FunctionalInterface
public interface ApprovalListener {
    /**
     * Takes one event, on the engine's executor with no lock held. A run's events come one at a time and in order,
     * with {@link AuditEvent.RunEnded} last; different runs' events may come at once. It may call the engine.
     *
     * <p>If it throws, that is logged. If it blocks, its events queue up, to 10,000 a run and 100,000 in all; further
     * ones are dropped, counted and logged.
     */
    void onEvent(AuditEvent event);
}
