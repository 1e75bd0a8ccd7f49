package io.github.approvalfsm.engine;

import io.github.approvalfsm.engine.Directory.InChat;
import io.github.approvalfsm.engine.Directory.Listed;
import io.github.approvalfsm.engine.Directory.Task;
import io.github.approvalfsm.engine.Directory.Waiting;
import io.github.approvalfsm.machine.Opening;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One run's entries in the {@link Directory}. It is used only under that run's lock.
 *
 * <p>A run is in the conversation of the message that it was opened on, and in any conversation that this message or one
 * of its cards begins. The id of a conversation's first message names it, so those ids are listed as conversations.
 */
final class Listing {
    private record Asked(Waiting waiting, OutcomeFuture<?> future, List<Index<?, ?>.Entry> entries) {}

    private record Send(int writer, CompletableFuture<Void> ended, Index<?, ?>.Entry entry) {}

    private final Directory directory;
    private final Listed run;
    private final Map<String, Asked> byRequestId = new HashMap<>(2);
    private final List<String> ownChats = new ArrayList<>(1);
    private final List<Index<?, ?>.Entry> entries = new ArrayList<>(2);
    private final List<Send> sends = new ArrayList<>(0);

    /** Null unless the run is open. */
    private @Nullable Task task;

    /** The conversation that the run's timed grants are in. */
    private final String home;

    Listing(Directory directory, Listed run, String home) {
        this.home = home;
        this.directory = directory;
        this.run = run;
    }

    void open(Opening opening, Optional<String> threadOfAddress, Optional<Said> message) {
        Set<String> conversations = new LinkedHashSet<>();
        threadOfAddress.ifPresent(conversations::add);
        if (!opening.address().equals(opening.chat())) {
            conversations.add(opening.address());
        }
        List<String> chats = new ArrayList<>(List.of(opening.chat()));
        message.ifPresent(said -> {
            conversations.addAll(List.of(said.conversation(), said.id()));
            chats.add(said.chat());
        });
        task = new Task(run, message.map(Said::at).orElse(Instant.MIN));
        chats.forEach(this::addOwnChat);
        conversations.forEach(this::addConversation);
    }

    private void addConversation(String name) {
        if (task != null) {
            entries.add(directory.byConversation.add(name, task));
        }
    }

    /** Lets the requester stop the run from anywhere in this chat. A chat that only has a copy of a card is not its own. */
    void addOwnChat(String chat) {
        if (task != null && !ownChats.contains(chat)) {
            ownChats.add(chat);
            for (String id : run.origin().requester().map(Operator::ids).orElse(List.of())) {
                entries.add(directory.byRequester.add(new InChat(chat, id), task));
            }
        }
    }

    /** Takes a code that no other request has, until {@link #freeCode} or the end of the request that gets it. */
    String takeCode(RandomNames names) {
        String code = names.nextCode();
        return directory.byCode.putIfAbsent(code, Map.of()) == null ? code : takeCode(names);
    }

    void freeCode(String code) {
        directory.byCode.remove(code);
    }

    void asked(Waiting waiting, OutcomeFuture<?> future, List<String> conversationsOfCopies) {
        Asked asked = new Asked(waiting, future, new ArrayList<>(2));
        byRequestId.put(waiting.requestId(), asked);
        conversationsOfCopies.forEach(name -> asked.entries().add(directory.byPlace.add(name, waiting)));
    }

    void sendBegan(int writer, String chat) {
        CompletableFuture<Void> ended = new CompletableFuture<>();
        sends.add(new Send(writer, ended, directory.sends.add(chat, ended)));
    }

    /** Ends the writer's send, if it has one. The machine says when, because the messenger may never answer. */
    void endSendOf(int writer, List<Runnable> afterLock) {
        for (Send send : sends) {
            if (send.writer() == writer) {
                sends.remove(send);
                // The inbox reads without the lock, and must find either the send or the card that this step lists.
                afterLock.add(() -> {
                    send.entry().remove();
                    send.ended().complete(null);
                });
                return;
            }
        }
    }

    void posted(String requestId, String cardId, String chat) {
        addConversation(cardId);
        Asked asked = byRequestId.get(requestId);
        if (asked != null) {
            Waiting waiting = asked.waiting();
            asked.entries().add(directory.byCard.add(cardId, waiting));
            asked.entries().add(directory.byPlace.add(chat, waiting));
            directory.byCode.computeIfPresent(waiting.code(), (code, before) -> {
                Map<String, Waiting> inChats = new HashMap<>(before);
                inChats.put(chat, waiting);
                return Map.copyOf(inChats);
            });
        }
        // A known card that has no waiting request counts as ended, so the request is listed first.
        directory.recentCards.put(cardId, home);
    }

    void taskCardPosted(String cardId, String chat) {
        directory.recentTaskCards.put(cardId, home);
        addConversation(cardId);
        addOwnChat(chat);
    }

    Waiting waiting(String requestId) {
        return Objects.requireNonNull(byRequestId.get(requestId)).waiting();
    }

    /** Returns the future that the request was asked with. */
    OutcomeFuture<?> ended(String requestId) {
        Asked asked = Objects.requireNonNull(byRequestId.remove(requestId));
        asked.entries().forEach(Index.Entry::remove);
        freeCode(asked.waiting().code());
        return asked.future();
    }

    void close() {
        task = null;
        entries.forEach(Index.Entry::remove);
        entries.clear();
    }
}
