package io.github.approvalfsm.spi;

/** Receives the audit trail. */
@FunctionalInterface
public interface ApprovalListener {
    /**
     * Takes one event, on the engine's executor with no lock held. A run's events come one at a time and in order,
     * with {@link AuditEvent.RunEnded} last but for late reports and its cards' events.
     * Different runs' events may come at once. It may call the engine.
     *
     * <p>If it throws, that is logged. If it falls behind by 64 MB of events, new requests end
     * {@code NOT_ACCEPTED} until it catches up, so that no event of an accepted request is lost.
     */
    void onEvent(AuditEvent event);
}
