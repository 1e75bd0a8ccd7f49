package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import org.jspecify.annotations.Nullable;

/** How a write ended: it landed, it was refused, or nobody knows. */
public sealed interface WriteResult {
    /** For a send, {@code cardId} is the new card and {@code chat} is where it landed. Other writes leave them empty. */
    record Landed(String cardId, String chat) implements WriteResult {
        public static final Landed DONE = new Landed("", "");

        @Override
        public String toString() {
            return "Landed[]";
        }
    }

    /** The error may quote the platform, so no {@code toString} shows it. */
    sealed interface Failure extends WriteResult {
        MessengerException.Kind kind();

        String error();
    }

    /**
     * The write surely did not land.
     *
     * @param retryAfterMillis zero unless a rate limit named a wait
     * @param scope how far the refusal reaches, if the messenger said so
     * @param tooLarge whether the content was refused for its size alone
     */
    record Refused(
            MessengerException.Kind kind,
            String error,
            long retryAfterMillis,
            @Nullable LimitScope scope,
            boolean tooLarge)
            implements Failure {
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
