package io.github.approvalfsm.spi;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failed card write, with what the engine should do about it. The engine never logs its message. */
public final class MessengerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What the engine should do. */
    public enum Kind {
        /** The write may have landed or not; retry it. */
        TRANSIENT,
        /** The card can never be updated again; send a new one if a request is pending. */
        CARD_GONE,
        /** The platform will not take this content; try with less, and fail a request that is refused alone. */
        CONTENT_REFUSED,
        /** The chat, credentials, permission or quota is wrong; fail what is queued or shown. */
        PERMANENT
    }

    private final Kind kind;
    private final @Nullable Duration retryAfter;

    /** Makes a failure whose message reaches outcomes, snapshots and listeners. */
    public MessengerException(Kind kind, String message) {
        this(kind, message, null, null);
    }

    /** Makes a failure that keeps its cause. */
    public MessengerException(Kind kind, String message, Throwable cause) {
        this(kind, message, cause, null);
    }

    private MessengerException(Kind kind, String message, @Nullable Throwable cause, @Nullable Duration retryAfter) {
        super(Objects.requireNonNull(message, "message is null"), cause);
        this.kind = Objects.requireNonNull(kind, "kind is null");
        this.retryAfter = retryAfter;
    }

    /** Makes a {@link Kind#TRANSIENT} failure after which the run writes nothing for {@code retryAfter}. */
    public static MessengerException rateLimited(String message, Duration retryAfter) {
        return new MessengerException(
                Kind.TRANSIENT, message, null, Objects.requireNonNull(retryAfter, "retryAfter is null"));
    }

    /** Returns what the engine should do. */
    public Kind kind() {
        return kind;
    }

    /** Returns the wait that the platform asked for; empty if the engine's backoff applies. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }
}
