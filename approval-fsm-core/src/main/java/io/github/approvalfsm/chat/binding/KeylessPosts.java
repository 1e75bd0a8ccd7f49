package io.github.approvalfsm.chat.binding;

import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for idempotency keys on a platform that has none. It remembers the last 10,000 keys. Thread-safe.
 *
 * <p>A post whose result is unknown may have landed, so its repeat may make a twin. The first message that is heard of,
 * by a result, a click or an event, is the key's own, and any other is a twin. A key is posted at most {@link #MOST_POSTS}
 * times, not counting refusals: the second time at once, and the others after pauses of 10 s, 1 minute and 4 minutes.
 * So five minutes of faults cannot use up the tries.
 */
public final class KeylessPosts {
    /** The most messages that one key can leave in a chat. */
    public static final int MOST_POSTS = 5;

    /** The wait after the first unknown result, and after each later one. */
    private static final List<Duration> PAUSES =
            List.of(Duration.ZERO, Duration.ofSeconds(10), Duration.ofMinutes(1), Duration.ofMinutes(4));

    private final RecentMap<String, Attempts> byKey = new RecentMap<>();
    private final LongSupplier nanoTime;

    /** One try at posting a message. */
    @FunctionalInterface
    public interface Post {
        /**
         * Gives the new message's id, or fails with a {@link MessengerException}. It must not throw.
         *
         * @param mayMakeTwin whether an earlier try may have landed. If so, first see by a harmless call that the
         *     platform responds, so that an outage does not use up the tries
         */
        CompletableFuture<String> start(boolean mayMakeTwin);
    }

    /** Makes an empty memory, whose pauses follow a clock such as {@code System::nanoTime}. */
    public KeylessPosts(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /**
     * Gives the id of the key's own message, and posts one if none is known. During a pause it fails with
     * {@link MessengerException#tryLater}, and after the last try with {@code PERMANENT}.
     *
     * @param retire is given the new message's id if a click or an event has meanwhile shown that it is a twin
     */
    public CompletableFuture<String> post(String key, Post post, Consumer<String> retire) {
        return attemptsOf(key).next(post, retire);
    }

    /**
     * Takes note of a click on, or an event of, a message that was posted under this key, and returns whether that message is a twin,
     * which must decide nothing. It is false for a key that is not remembered.
     */
    public boolean isTwin(String key, String messageId) {
        return byKey.get(key)
                .filter(attempts -> !attempts.heardOf(messageId).equals(messageId))
                .isPresent();
    }

    private synchronized Attempts attemptsOf(String key) {
        Attempts attempts = byKey.get(key).orElseGet(Attempts::new);
        byKey.put(key, attempts);
        return attempts;
    }

    private final class Attempts {
        private @Nullable String ownId;
        private @Nullable CompletableFuture<String> inFlight;
        private int unknownResults;
        private long lastUnknownAt;

        /** Returns the id of the key's own message, which is this one if it is the first. */
        synchronized String heardOf(String messageId) {
            ownId = Objects.requireNonNullElse(ownId, messageId);
            return ownId;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // The future that is returned carries the result.
        CompletableFuture<String> next(Post post, Consumer<String> retire) {
            CompletableFuture<String> result = new CompletableFuture<>();
            boolean mayMakeTwin;
            synchronized (this) {
                CompletableFuture<String> withoutPosting = resultWithoutPosting();
                if (withoutPosting != null) {
                    return withoutPosting;
                }
                inFlight = result;
                mayMakeTwin = unknownResults > 0;
            }
            post.start(mayMakeTwin).whenComplete((id, failure) -> {
                if (failure != null) {
                    failed(Failures.unwrapped(failure));
                    result.completeExceptionally(failure);
                    return;
                }
                String own = heardOf(id);
                result.complete(own);
                if (!own.equals(id)) {
                    retire.accept(id);
                }
            });
            return result.copy();
        }

        private @Nullable CompletableFuture<String> resultWithoutPosting() {
            if (ownId != null) {
                return CompletableFuture.completedFuture(ownId);
            }
            if (inFlight != null) {
                return inFlight.copy();
            }
            if (unknownResults == MOST_POSTS) {
                return CompletableFuture.failedFuture(new MessengerException(
                        MessengerException.Kind.PERMANENT,
                        "The platform confirmed none of " + MOST_POSTS
                                + " posts of this message. Each may have landed, so no more are made."));
            }
            if (unknownResults > 0
                    && nanoTime.getAsLong() - lastUnknownAt
                            < PAUSES.get(unknownResults - 1).toNanos()) {
                return CompletableFuture.failedFuture(MessengerException.tryLater(
                        "Earlier posts of this message may have landed, so the next one waits.", LimitScope.CARD));
            }
            return null;
        }

        private synchronized void failed(Throwable failure) {
            inFlight = null;
            if (!(failure instanceof MessengerException known) || known.mayHaveLanded()) {
                unknownResults++;
                lastUnknownAt = nanoTime.getAsLong();
            }
        }
    }
}
