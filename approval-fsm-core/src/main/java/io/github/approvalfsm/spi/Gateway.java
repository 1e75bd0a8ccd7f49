package io.github.approvalfsm.spi;

import java.util.concurrent.CompletionStage;

/** Carries resolutions to an agent that runs elsewhere. An agent that waits on {@code ask} needs none. */
@FunctionalInterface
public interface Gateway {
    /**
     * Delivers one resolution. Called on the engine's executor with no lock held. An exception, a null or a timeout
     * counts as {@link Reply#RETRY}. A retry may overlap an attempt that timed out, so apply each
     * {@link Resolution#idempotencyKey()} once, and reply {@link Reply#ACCEPTED} to its repeats.
     */
    CompletionStage<Reply> resolve(Resolution resolution);

    /** What became of a resolution. */
    enum Reply {
        /** Both the transport and the runtime's own reply succeeded: the resolution is applied. */
        ACCEPTED,
        /** The runtime will never take it. The request ends unconfirmed. */
        REFUSED,
        /** It may work later. The engine sends the same resolution again. */
        RETRY
    }
}
