package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.spi.MessengerException;

/** How a write ended: it landed, it was refused, or nobody knows. */
public sealed interface WriteResult {
    record Landed(String cardId) implements WriteResult {}

    /** The error may quote the platform, so no {@code toString} shows it. */
    sealed interface Failure extends WriteResult {
        MessengerException.Kind kind();

        String error();
    }

    /** The write surely did not land. {@code retryAfterMillis} is zero unless the platform named a wait. */
    record Refused(MessengerException.Kind kind, String error, long retryAfterMillis) implements Failure {
        @Override
        public String toString() {
            return "Refused[" + kind + "]";
        }
    }

    /** The write may have landed, or may land yet. */
    record Unknown(String error) implements Failure {
        @Override
        public MessengerException.Kind kind() {
            return MessengerException.Kind.TRANSIENT;
        }

        @Override
        public String toString() {
            return "Unknown[]";
        }
    }
}
