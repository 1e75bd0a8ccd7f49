package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RichText;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Puts cards into a chat. A binding only translates: the engine orders the writes, times them out and retries them.
 *
 * <p>Only {@code send} and {@code update} are required. Each method that returns a stage is called on
 * the engine's executor with no lock held, for many cards at once.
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
     * Refuses an approver's id that can never be a person's on this platform, such as a group's, without I/O. Called on
     * the thread that opens a run, asks or sets approvers. By default every id passes.
     *
     * @throws IllegalArgumentException saying what to give instead
     */
    default void checkApprover(String id) {}

    /**
     * Returns whether every click carries an id of this one's kind. A requester who is named by no such id could not be
     * told from anyone else, so counts as unknown. Called on the thread that opens a run. By default every id passes.
     */
    default boolean isOnEveryClick(String userId) {
        return true;
    }

    /** What a messenger need not do. */
    enum Extra {
        /** {@link #remind}. Without it, nobody is reminded. */
        REMINDERS,
        /** {@link #reply}, and through it {@link #replyRich}. Without it, the engine posts no reply. */
        REPLIES,
        /** {@link #sendFile}. Without it, a request that is too large for a card is undeliverable. */
        FILES,

        /** {@link #send} and {@link #update} draw the face {@link CardView.Task}. Without it, no run has a task card. */
        TASK_CARDS
    }

    /** Returns which extras work; none by default. Called on the thread that builds the engine. */
    default Set<Extra> extras() {
        return Set.of();
    }

    /**
     * Returns whether it draws a view that has a {@linkplain CardView#question() question}, and brings the answers back.
     * By default it does not: it then never gets such a view, and each question ends undeliverable. A messenger that
     * wraps another must pass this on. Called on the thread that builds the engine.
     */
    default boolean showsQuestions() {
        return false;
    }

    /** Returns the platform's limits; none by default. Called on the thread that builds the engine. */
    default WriteLimits limits() {
        return WriteLimits.none();
    }

    /** Posts a message under a card that notifies the people it mentions. A repeat of the key must post nothing. */
    default CompletionStage<Void> remind(String cardId, String idempotencyKey, Reminder reminder) {
        return lacks(Extra.REMINDERS);
    }

    /**
     * Replies to a person's message with plain text, which must not be read as markup or mention anyone. A repeat of the
     * key must post nothing. After {@link MessengerException#parentGone}, {@code messageId} is the chat itself.
     */
    default CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
        return lacks(Extra.REPLIES);
    }

    /**
     * Replies as {@link #reply} does, with rich text. Draw it with nodes whose text is literal, and never as markup. By
     * default it replies with the plain text. A messenger that wraps another should pass on this and the next two methods.
     */
    default CompletionStage<Void> replyRich(String messageId, String idempotencyKey, RichText text) {
        return reply(messageId, idempotencyKey, text.plainText());
    }

    /**
     * Returns whether {@link #reply} can post this as one message; by default, up to 20,000 characters. The engine finds
     * where to divide a long reply by asking many times, on its executor, so this must be quick and do no I/O.
     */
    default boolean fitsOneReply(String text) {
        return text.length() <= 20_000;
    }

    /** Returns the same for {@link #replyRich}; by default, whether the plain text fits. */
    default boolean fitsOneRichReply(RichText text) {
        return fitsOneReply(text.plainText());
    }

    /**
     * Posts a request's whole text as a file, where {@link #send} would post its card. The engine calls it after a
     * refusal by {@link MessengerException#tooLarge}, and sends the card once it has succeeded. A repeat of the key must
     * post nothing.
     */
    default CompletionStage<Void> sendFile(String chat, String idempotencyKey, RequestFile file) {
        return lacks(Extra.FILES);
    }

    /**
     * Returns where a card has landed, or where a card that is sent to an address will land, as incoming messages name
     * it. Without it, a run whose address is a message within a thread may miss a stop that is typed there. Any thread may call
     * it, with no lock held, and it must not block. By default it is empty, which leaves the question to {@link #chatOf}.
     */
    default Optional<MessagePlace> placeOf(String cardIdOrAddress) {
        return Optional.empty();
    }

    /**
     * Returns the chat of a card, or of an address such as a message's id, as incoming messages name it. It is called as
     * {@link #placeOf} is, and by default gives that place's chat. Empty means that the address is the chat.
     */
    default Optional<String> chatOf(String cardIdOrAddress) {
        return placeOf(cardIdOrAddress).map(MessagePlace::chat);
    }

    private static CompletionStage<Void> lacks(Extra extra) {
        return CompletableFuture.failedFuture(
                new MessengerException(MessengerException.Kind.PERMANENT, "this messenger has no " + extra));
    }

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
