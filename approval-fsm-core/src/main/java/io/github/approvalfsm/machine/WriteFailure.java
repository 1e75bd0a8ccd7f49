package io.github.approvalfsm.machine;

import io.github.approvalfsm.spi.MessengerException;

/** Why a write failed. {@code retryAfterMillis} is zero unless the platform named a wait. */
public record WriteFailure(MessengerException.Kind kind, String error, long retryAfterMillis) {
    @Override
    public String toString() {
        return "WriteFailure[" + kind + "]";
    }
}
