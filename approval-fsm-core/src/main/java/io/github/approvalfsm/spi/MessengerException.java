package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.Excerpt;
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
        /** The chat, credentials, permission or quota is wrong; fail what has no other chat to try. */
        PERMANENT
    }

    private static final int LONGEST_QUOTE = 300;

    private final String messageForLog;
    private final Kind kind;
    private final boolean mayHaveLanded;
    private final boolean tooLarge;
    private final boolean parentGone;
    private final @Nullable Duration retryAfter;
    private final @Nullable LimitScope scope;

    /**
     * Makes a failure whose message reaches outcomes, snapshots and listeners. {@link Kind#TRANSIENT} here means that
     * nobody knows whether the write landed; every other kind is a refusal.
     */
    public MessengerException(Kind kind, String message) {
        this(kind, message, null);
    }

    /** Makes a failure that keeps its cause. */
    public MessengerException(Kind kind, String message, @Nullable Throwable cause) {
        super(Objects.requireNonNull(message, "message is null"), cause);
        messageForLog = message;
        this.kind = Objects.requireNonNull(kind, "kind is null");
        mayHaveLanded = kind == Kind.TRANSIENT;
        tooLarge = false;
        parentGone = false;
        retryAfter = null;
        scope = null;
    }

    private MessengerException(Kind kind, String message, @Nullable Duration retryAfter, @Nullable LimitScope scope) {
        super(Objects.requireNonNull(message, "message is null"));
        messageForLog = message;
        this.kind = kind;
        mayHaveLanded = false;
        tooLarge = kind == Kind.CONTENT_REFUSED;
        parentGone = kind == Kind.PERMANENT;
        this.retryAfter = retryAfter;
        this.scope = scope;
    }

    private MessengerException(MessengerException plain, String quote) {
        super(plain.getMessage() + ". The platform said: " + quote, plain.getCause());
        messageForLog = plain.messageForLog;
        kind = plain.kind;
        mayHaveLanded = plain.mayHaveLanded;
        tooLarge = plain.tooLarge;
        parentGone = plain.parentGone;
        retryAfter = plain.retryAfter;
        scope = plain.scope;
    }

    /**
     * Makes a {@link Kind#TRANSIENT} refusal by a limit whose scope is unknown. The chat's writes of that kind pause for
     * {@code retryAfter}, and if three chats are refused, so do all others.
     */
    public static MessengerException rateLimited(String message, Duration retryAfter) {
        return new MessengerException(
                Kind.TRANSIENT, message, Objects.requireNonNull(retryAfter, "retryAfter is null"), null);
    }

    /** Makes a {@link Kind#TRANSIENT} refusal after which that kind of write pauses in {@code scope}. */
    public static MessengerException rateLimited(String message, Duration retryAfter, LimitScope scope) {
        return new MessengerException(
                Kind.TRANSIENT,
                message,
                Objects.requireNonNull(retryAfter, "retryAfter is null"),
                Objects.requireNonNull(scope, "scope is null"));
    }

    /** Makes a {@link Kind#TRANSIENT} refusal: the write surely did not land, and is retried after a backoff. */
    public static MessengerException tryLater(String message) {
        return new MessengerException(Kind.TRANSIENT, message, null, null);
    }

    /** Makes the same refusal for a fault whose reach is known, such as one card that a click has locked. */
    public static MessengerException tryLater(String message, LimitScope scope) {
        return new MessengerException(Kind.TRANSIENT, message, null, Objects.requireNonNull(scope, "scope is null"));
    }

    /**
     * Makes a {@link Kind#CONTENT_REFUSED} refusal for size alone. Only this one lets the request go as a file, since a
     * file must not be a way round a content filter.
     */
    public static MessengerException tooLarge(String message) {
        return new MessengerException(Kind.CONTENT_REFUSED, message, null, null);
    }

    /**
     * Makes a {@link Kind#PERMANENT} refusal of a card, a file or a reply, because the message that it should go under
     * was recalled or deleted. If the engine knows that message's chat, it calls again with the chat in its place.
     */
    public static MessengerException parentGone(String message) {
        return new MessengerException(Kind.PERMANENT, message, null, null);
    }

    /**
     * Returns this failure with the platform's own words, if there are any, at the end of its message. They may quote a
     * card, so they reach the request's outcome but stay out of {@link #messageForLog()}.
     */
    public MessengerException quoting(String words) {
        String shortened = Excerpt.of(words).shortenedTo(LONGEST_QUOTE).marked();
        return words.isEmpty()
                ? this
                : new MessengerException(this, shortened.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " "));
    }

    /** Returns the message without what {@link #quoting} added. */
    public String messageForLog() {
        return messageForLog;
    }

    /** Returns what the engine should do. */
    public Kind kind() {
        return kind;
    }

    /** Returns whether the write may have landed all the same. Only then does the engine paint over it later. */
    public boolean mayHaveLanded() {
        return mayHaveLanded;
    }

    /** Returns whether the content was refused for its size alone. */
    public boolean isTooLarge() {
        return tooLarge;
    }

    /** Returns whether the message to post under is gone. */
    public boolean isParentGone() {
        return parentGone;
    }

    /** Returns the wait that a rate limit asked for; empty for any other failure. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    /** Returns how far the refusal reaches, if that is known. */
    public Optional<LimitScope> scope() {
        return Optional.ofNullable(scope);
    }
}
