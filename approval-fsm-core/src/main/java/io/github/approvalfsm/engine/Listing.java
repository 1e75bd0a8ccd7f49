package io.github.approvalfsm.engine;

import io.github.approvalfsm.engine.Directory.InChat;
import io.github.approvalfsm.engine.Directory.Listed;
import io.github.approvalfsm.engine.Directory.Waiting;
import io.github.approvalfsm.machine.Opening;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One run's entries in the {@link Directory}. It is used only under that run's lock.
 *
 * <p>A run is in the conversation of the message that it was opened on, and in any conversation that this message or one
 * of its cards begins. The id of a conversation's first message names it, so those ids are listed as conversations.
 */
final class Listing {
    /** {@code removals} take its entries out of the directory. */
    private record Entry(Waiting waiting, OutcomeFuture<?> future, List<Runnable> removals) {}

    private final Directory directory;
    private final Listed run;
    private final Map<String, Entry> byRequestId = new HashMap<>(2);
    private final List<String> ownChats = new ArrayList<>(1);
    private final List<Runnable> removals = new ArrayList<>();
    private boolean isOpen;

    Listing(Directory directory, Listed run) {
        this.directory = directory;
        this.run = run;
    }

    /** A run is opened on a message if that message's id is its key or its address. */
    void open(Opening opening, Optional<String> threadOfAddress) {
        isOpen = true;
        List<String> conversations = new ArrayList<>(threadOfAddress.stream().toList());
        if (!opening.address().equals(opening.chat())) {
            conversations.add(opening.address());
        }
        addOwnChat(opening.chat());
        Stream.of(opening.id().key(), opening.address())
                .forEach(id -> directory.tasks.get(id).ifPresent(said -> {
                    conversations.addAll(List.of(said.conversation(), id));
                    addOwnChat(said.chat());
                }));
        conversations.stream().distinct().forEach(name -> removals.add(directory.byConversation.add(name, run)));
    }

    /** Lets the requester stop the run from anywhere in this chat. A chat that only has a copy of a card is not its own. */
    void addOwnChat(String chat) {
        if (isOpen && !ownChats.contains(chat)) {
            ownChats.add(chat);
            for (String id : run.origin().requester().map(Operator::ids).orElse(List.of())) {
                removals.add(directory.byRequester.add(new InChat(chat, id), run));
            }
        }
    }

    /** Takes a code that no other request has, until {@link #freeCode} or the end of the request that gets it. */
    String takeCode(RandomNames names) {
        String code = names.nextCode();
        return directory.codesInUse.putIfAbsent(code, true) == null ? code : takeCode(names);
    }

    void freeCode(String code) {
        directory.codesInUse.remove(code);
    }

    void asked(Waiting waiting, OutcomeFuture<?> future) {
        byRequestId.put(waiting.requestId(), new Entry(waiting, future, new ArrayList<>(0)));
    }

    void posted(String requestId, String cardId, String chat) {
        if (isOpen) {
            removals.add(directory.byConversation.add(cardId, run));
        }
        Entry entry = byRequestId.get(requestId);
        if (entry != null) {
            Waiting waiting = entry.waiting();
            entry.removals().add(directory.byCard.add(cardId, waiting));
            entry.removals().add(directory.byChat.add(chat, waiting));
            if (!waiting.isQuestion()) {
                entry.removals().add(directory.byCode.add(new InChat(chat, waiting.code()), waiting));
            }
        }
    }

    Waiting waiting(String requestId) {
        return Objects.requireNonNull(byRequestId.get(requestId)).waiting();
    }

    /** Returns the future that the request was asked with. */
    OutcomeFuture<?> ended(String requestId) {
        Entry entry = Objects.requireNonNull(byRequestId.remove(requestId));
        entry.removals().forEach(Runnable::run);
        freeCode(entry.waiting().code());
        return entry.future();
    }

    void close() {
        isOpen = false;
        removals.forEach(Runnable::run);
        removals.clear();
    }
}
