package io.github.approvalfsm.engine;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.model.Operator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds what a typed message is about: a waiting request by its code or its card, and open runs by their conversation or
 * their requester. Each run keeps its own entries true, through its {@link Listing}. Thread-safe.
 */
public final class Directory {
    /** A run, with what the inbox asks of it. */
    public interface Listed extends ApprovalRun {
        /** Returns whether the person is an approver of the run, or of the request that is up for a decision. */
        boolean isApprover(Operator person);

        /** Returns the request or question that is up for a decision, if this person may at least reject it. */
        Optional<Waiting> waitingOn(Operator person);
    }

    /** A request or a question that has yet to end. A question has no code. */
    public record Waiting(Listed run, String requestId, String code, boolean isQuestion) {}

    /** Where a message was said. */
    record Said(String chat, String conversation) {}

    /** A code or a person's id, together with a chat. */
    record InChat(String chat, String name) {}

    /** People answer cards that they can see, and looking at more would make a busy chat slow. */
    private static final int CARDS_IN_SIGHT = 50;

    final Map<String, Boolean> codesInUse = new ConcurrentHashMap<>();
    final Index<InChat, Waiting> byCode = new Index<>();
    final Index<String, Waiting> byCard = new Index<>();
    final Index<String, Waiting> byChat = new Index<>();
    final Index<String, Listed> byConversation = new Index<>();
    final Index<InChat, Listed> byRequester = new Index<>();
    final RecentMap<String, Said> tasks = new RecentMap<>();
    private final Index<String, CompletableFuture<Void>> sends = new Index<>();

    Directory() {}

    /** Notes a message that goes to the bot's code, which may open a run on its id. */
    public void noteTask(String messageId, String chat, String conversation) {
        tasks.put(messageId, new Said(chat, conversation));
    }

    /** Returns the request with this code, if one of its cards is in the chat. */
    public Optional<Waiting> withCode(String chat, String code) {
        return byCode.newest(new InChat(chat, code), 1).stream().findFirst();
    }

    public Optional<Waiting> onCard(String cardId) {
        return byCard.newest(cardId, 1).stream().findFirst();
    }

    /** Returns what waits on a chat's newest cards, the newest first. */
    public List<Waiting> inSightIn(String chat) {
        return byChat.newest(chat, CARDS_IN_SIGHT);
    }

    public List<Listed> runsIn(String conversation) {
        return byConversation.all(conversation);
    }

    public List<Listed> runsOf(String requesterId, String chat) {
        return byRequester.all(new InChat(chat, requesterId));
    }

    /** Returns a future for each card that is on its way to this chat, which completes when its send has ended. */
    public List<CompletableFuture<Void>> sendsTo(String chat) {
        return sends.all(chat);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Removing cannot fail.
    void noteSend(String chat, CompletableFuture<Void> ended) {
        ended.thenRun(sends.add(chat, ended));
    }
}
