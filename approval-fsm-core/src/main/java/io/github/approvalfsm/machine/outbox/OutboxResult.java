package io.github.approvalfsm.machine.outbox;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.spi.Resolution;

/** What the outbox asks for or has learned. It changes no request itself. */
public sealed interface OutboxResult {
    /** Call the gateway. */
    record Call(Resolution resolution, int attempt) implements OutboxResult {}

    record Accepted(Resolution resolution) implements OutboxResult {}

    record Failed(Resolution resolution, String error) implements OutboxResult {}

    /** The resolution will not be sent again. {@code cause} says whether the gateway refused it or stayed silent. */
    record GivenUp(Resolution resolution, Cause cause, String explanation) implements OutboxResult {}

    /** The reply was for a resolution that is settled, or for an attempt that had been replaced. */
    record Stale() implements OutboxResult {}
}
