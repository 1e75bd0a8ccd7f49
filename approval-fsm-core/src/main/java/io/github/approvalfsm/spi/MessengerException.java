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
        /** The fault may pass; retry the write. {@link #mayHaveLanded()} says whether it was surely refused. */
        TRANSIENT,
        /** The card can never be updated again; send a new one if a request is pending. */
        CARD_GONE,
        /** The platform will not take this content; try with less, and fail a request that is refused alone. */
        CONTENT_REFUSED,
        /** The chat, credentials, permission or quota is wrong; fail what is queued or shown. */
        PERMANENT
    }

    private final Kind kind;
    private final boolean mayHaveLanded;
    private final @Nullable Duration retryAfter;

    /**
     * Makes a failure whose message reaches outcomes, snapshots and listeners. {@link Kind#TRANSIENT} here means that
     * nobody knows whether the write landed; every other kind is a refusal.
     */
    public MessengerException(Kind kind, String message) {
        this(kind, message, null, kind == Kind.TRANSIENT, null);
    }

    /** Makes a failure that keeps its cause. */
    public MessengerException(Kind kind, String message, Throwable cause) {
        this(kind, message, cause, kind == Kind.TRANSIENT, null);
    }

    private MessengerException(
            Kind kind,
            String message,
            @Nullable Throwable cause,
            boolean mayHaveLanded,
            @Nullable Duration retryAfter) {
        super(Objects.requireNonNull(message, "message is null"), cause);
        this.kind = Objects.requireNonNull(kind, "kind is null");
        this.mayHaveLanded = mayHaveLanded;
        this.retryAfter = retryAfter;
    }

    /** Makes a {@link Kind#TRANSIENT} refusal after which the run writes nothing for {@code retryAfter}. */
    public static MessengerException rateLimited(String message, Duration retryAfter) {
        return new MessengerException(
                Kind.TRANSIENT, message, null, false, Objects.requireNonNull(retryAfter, "retryAfter is null"));
    }

    /** Makes a {@link Kind#TRANSIENT} refusal: the write surely did not land, and is retried after a backoff. */
    public static MessengerException tryLater(String message) {
        return new MessengerException(Kind.TRANSIENT, message, null, false, null);
    }

    /** Returns whether the write may have landed all the same. Only then does the engine paint over it later. */
    public boolean mayHaveLanded() {
        return mayHaveLanded;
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
