package io.github.approvalfsm.machine;

import io.github.approvalfsm.spi.MessengerException;

/** Why a write failed. {@code retryAfterMillis} is zero unless the platform named a wait. */
public record WriteFailure(MessengerException.Kind kind, String error, boolean mayHaveLanded, long retryAfterMillis) {
    public static WriteFailure unknown(String error) {
        return new WriteFailure(MessengerException.Kind.TRANSIENT, error, true, 0);
    }

    @Override
    public String toString() {
        return "WriteFailure[" + kind + "]";
    }
}
