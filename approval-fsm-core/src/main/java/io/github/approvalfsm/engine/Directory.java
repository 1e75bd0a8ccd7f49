package io.github.approvalfsm.engine;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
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

    /** An open run, and when the message that it was opened on was sent. That is the earliest instant if there is none. */
    record Task(Listed run, Instant givenAt) {}

    /** A person's id, together with a chat. */
    record InChat(String chat, String person) {}

    /** People answer cards that they can see, and looking at more would make a busy chat slow. */
    private static final int IN_SIGHT = 50;

    /** For each code in use, its request under every chat that is known to have its card. */
    final Map<String, Map<String, Waiting>> byCode = new ConcurrentHashMap<>();

    final Index<String, Waiting> byCard = new Index<>();

    /** What waits in each chat, and in each conversation to which a request sends a copy of its card. */
    final Index<String, Waiting> byPlace = new Index<>();

    final Index<String, Task> byConversation = new Index<>();
    final Index<InChat, Task> byRequester = new Index<>();
    final RecentMap<String, Said> messages = new RecentMap<>();

    /** The newest cards, each with the conversation of its run's timed grants. */
    final RecentMap<String, String> recentCards = new RecentMap<>();

    final RecentMap<String, String> recentTaskCards = new RecentMap<>();

    final Index<String, CompletableFuture<Void>> sends = new Index<>();

    private final EarlyStops earlyStops = new EarlyStops();

    Directory() {}

    public EarlyStops earlyStops() {
        return earlyStops;
    }

    /** Notes a message on whose id a run may be opened, unless it is known already, and returns what is known of it. */
    public Said remember(String id, Operator sender, String chat, String conversation, Instant sentAt) {
        Said said =
                messages.get(id).orElseGet(() -> new Said(id, sender, chat, conversation, sentAt, earlyStops.count()));
        messages.put(id, said);
        return said;
    }

    /** Returns the message that a run is opened on. The key comes first, since a thread's first message may be the address of all its tasks. */
    Optional<Said> taskOf(String key, String address) {
        return messages.get(key).or(() -> messages.get(address));
    }

    /** Applies a stop that came before a run was opened on this message. The run is listed already. */
    void opened(Said task, Listed run) {
        earlyStops.whoStopped(task, run::isApprover).ifPresent(run::stop);
        earlyStops.noLongerStarting(task.id());
    }

    /** Returns the request with this code, if one of its cards is in the chat. */
    public Optional<Waiting> withCode(String chat, String code) {
        return Optional.ofNullable(byCode.get(code)).map(inChats -> inChats.get(chat));
    }

    /** Returns whether a request has this code and no known card, as when the result of its card's send was lost. */
    public boolean awaitsCard(String code) {
        return Map.of().equals(byCode.get(code));
    }

    /** Returns whether this is one of the engine's newest cards, though its run may be over. */
    public boolean isRecentCard(String id) {
        return recentCards.get(id).isPresent();
    }

    public Optional<String> conversationOfCard(String cardId) {
        return recentCards.get(cardId).or(() -> recentTaskCards.get(cardId));
    }

    public Optional<Waiting> onCard(String cardId) {
        return byCard.newest(cardId, 1).stream().findFirst();
    }

    /** Returns what waits on the newest cards of a chat or a conversation, the newest first. */
    public List<Waiting> inSightIn(String place) {
        return byPlace.newest(place, IN_SIGHT);
    }

    public List<Listed> newestRunsIn(String conversation, Instant sentAt) {
        return givenBy(sentAt, byConversation.newest(conversation, IN_SIGHT));
    }

    public List<Listed> runsIn(String conversation, Instant sentAt) {
        return givenBy(sentAt, byConversation.all(conversation));
    }

    public List<Listed> runsOf(String requesterId, String chat, Instant sentAt) {
        return givenBy(sentAt, byRequester.all(new InChat(chat, requesterId)));
    }

    /**
     * A platform may deliver a message hours late, and it cannot be about a task that was given after it. Both times are
     * the platform's, so the server's clock plays no part.
     */
    private static List<Listed> givenBy(Instant sentAt, List<Task> tasks) {
        return tasks.stream()
                .filter(task -> !task.givenAt().isAfter(sentAt))
                .map(Task::run)
                .toList();
    }

    /** Returns a future for each card that is on its way to this chat, which completes when its send has ended or timed out. */
    public List<CompletableFuture<Void>> sendsTo(String chat) {
        return sends.all(chat);
    }
}
