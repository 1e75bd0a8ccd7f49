package io.github.approvalfsm.spi;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * Puts cards into a chat. A binding only translates: the engine orders the writes, times them out and retries them.
 *
 * <p>{@code send} and {@code update} are called on the engine's executor with no lock held, for many cards at once.
 * A failure may be thrown or returned, wrapped or not. A {@link MessengerException} says what to do about it;
 * anything else, a null included, counts as {@link MessengerException.Kind#TRANSIENT}.
 */
public interface Messenger {
    /**
     * Posts a new card, and gives its id, which is unique across chats.
     *
     * @param idempotencyKey at most 50 characters of {@code [A-Za-z0-9_-]}; a repeat must give the first card's id
     *     and post nothing, and may leave the first content in place
     */
    CompletionStage<String> send(String chat, String idempotencyKey, CardView view);

    /** Replaces the whole content of a card. */
    CompletionStage<Void> update(String cardId, CardView view);

    /**
     * Refuses a chat that can never work on this platform, without I/O. Called on the thread that opens a run. By
     * default every chat passes.
     *
     * @throws IllegalArgumentException saying what a chat must look like
     */
    default void checkChat(String chat) {}

    /**
     * Returns how long after its send a card takes clicks. A request that still waits then gets a new card. Called once,
     * on the thread that builds the engine. By default it is empty, which means for ever.
     */
    default Optional<Duration> cardLifetime() {
        return Optional.empty();
    }

    /**
     * Returns which setting to check when clicks do not arrive. The engine logs it once, from its executor, when a
     * request expires on a card before any click has reached the engine.
     */
    default String adviceWhenNoClickArrives() {
        return "Check that the platform's button callbacks reach Approvals.click.";
    }
}
