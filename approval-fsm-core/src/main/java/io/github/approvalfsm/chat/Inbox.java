package io.github.approvalfsm.chat;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The bot's side of the chat, which {@code Approvals.inbox} makes. It takes typed decisions to the engine and replies to
 * them, and passes other messages on to the bot's own code. Make one for each bot. Thread-safe, with nothing to close.
 *
 * <p>A typed decision is a verb such as {@code approve} or {@code 拒绝} with the code on the card, in a chat that has the
 * card. The verb alone will do in a reply to the card outside any thread. It meets the same checks as a click. Someone for
 * whom a card waits, and who sends the bot a word such as "yes" in its place, is told to use the card.
 *
 * <p>{@code stop} or {@code 停止}, alone in a {@linkplain ChatMessage#conversation conversation}, stops the runs there of
 * which its sender is the requester or, if it addresses the bot, an approver. Addressed to the bot at the start of a
 * conversation or in a direct chat, it stops the sender's own runs in that chat.
 *
 * @param <M> the binding's kind of message
 */
public interface Inbox<M extends ChatMessage> extends Consumer<M> {
    /**
     * Takes a message of proven origin, without waiting for the network. The messages of one chat are dealt with in the
     * order of these calls. A copy of any of the last 10,000 is dropped, even one that arrives late under a new id. One
     * that is over 30 minutes old, or from an outsider, may decide a request but never reaches the bot's code.
     */
    @Override
    void accept(M message);

    /**
     * Returns a new inbox like this one that has the other replicas act on each command that it receives, and acts on
     * theirs. Use it in place of this one. The thread that brings the replicas' responses also calls the
     * handler's executor, which must therefore not block.
     */
    Inbox<M> amongReplicas(Replicas replicas);

    /** Posts plain text under a message, as {@code Approvals.reply} does. */
    CompletableFuture<Boolean> reply(ChatMessage message, String text);

    /** Posts a phrase under a message, in each language of the inbox's wording. A slot such as {@code {0}} stays unfilled. */
    CompletableFuture<Boolean> reply(ChatMessage message, Phrase phrase);
}
