package io.github.approvalfsm.engine;

import static io.github.approvalfsm.engine.EngineLog.LOG;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.Failures;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.RecentMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The requests that wait, the last 10,000 that ended, and where the cards of each are. The inbox reads it to tell what a
 * typed message means. Ended requests are kept because a person may still be typing for one when its run is long gone.
 *
 * <p>Runs call it under their locks, so it calls neither a run's machine nor the messenger under its own.
 */
public final class Ledger {
    /** A run, with what the inbox needs of it. */
    public interface Owner extends ApprovalRun {
        /** Returns the run's own chat, and those that its cards have landed in. It takes no lock. */
        List<String> chats();

        /** Returns whether the request is queued or waits for a person, and this one may at least reject it. */
        boolean mayDecide(String requestId, Operator person);

        /** Returns whether the person is an approver of the run or of this request, which may have ended. */
        boolean isApprover(String requestId, Operator person);

        default boolean isRequestedBy(Operator person) {
            return origin().requester()
                    .filter(requester -> !Collections.disjoint(requester.ids(), person.ids()))
                    .isPresent();
        }

        /** Returns where the run's own cards go, as the messenger knew it when the run was opened. */
        MessagePlace place();

        /** Returns when the run was opened, on the engine's monotonic clock. */
        long openedAt();
    }

    /**
     * A card that people may be seeing. A send that has not succeeded counts too, since it may have landed.
     *
     * @param id null until a send has succeeded
     * @param mayBeInAnyThread whether it has landed and the messenger did not say where
     * @param sending the send in flight, if there is one
     */
    public record Card(
            int writer,
            @Nullable String id,
            MessagePlace place,
            boolean mayBeInAnyThread,
            @Nullable CompletableFuture<Void> sending) {}

    /**
     * One request. It has an owner while it waits, and an outcome afterwards.
     *
     * @param chatsAtEnd its run's chats when it ended
     * @param endedAt on the engine's monotonic clock
     */
    public record Entry(
            String run,
            String requestId,
            List<Card> cards,
            @Nullable Owner owner,
            Outcome.@Nullable Kind outcome,
            List<String> chatsAtEnd,
            long endedAt,
            boolean isQuestion) {
        private boolean isIn(String chat, Operator sender) {
            for (Card card : cards) {
                String place = card.place().chat();
                if (place.equals(chat) || (card.id() == null && sender.ids().contains(place))) {
                    return true;
                }
            }
            return (owner != null ? owner.chats() : chatsAtEnd).contains(chat);
        }

        private Entry with(Card card) {
            List<Card> all = new ArrayList<>(cards);
            all.removeIf(other -> other.writer() == card.writer());
            all.add(card);
            return new Entry(run, requestId, List.copyOf(all), owner, outcome, chatsAtEnd, endedAt, isQuestion);
        }
    }

    private record Key(String run, String requestId) {}

    private final Messenger messenger;
    private final Addresses addresses;
    private final Map<Key, Entry> waiting = new HashMap<>();
    private final RecentMap<Key, Entry> ended = new RecentMap<>();

    Ledger(Messenger messenger, Addresses addresses) {
        this.addresses = addresses;
        this.messenger = messenger;
    }

    /**
     * Returns the requests of the runs that were opened in a message's chat or have sent a card there. A card that was
     * sent to its sender may be there too, since only a successful send says which chat is theirs.
     */
    public List<Entry> in(String chat, Operator sender) {
        List<Entry> all;
        synchronized (this) {
            all = new ArrayList<>(waiting.values());
            all.addAll(ended.values());
        }
        return all.stream().filter(entry -> entry.isIn(chat, sender)).toList();
    }

    /** Returns the sends in flight that may put a waiting request's card at one of these addresses. */
    public synchronized List<CompletableFuture<Void>> sendsTo(List<String> chats) {
        List<CompletableFuture<Void>> sends = new ArrayList<>();
        for (Entry entry : waiting.values()) {
            for (Card card : entry.cards()) {
                if (card.sending() != null && chats.contains(card.place().chat())) {
                    sends.add(card.sending());
                }
            }
        }
        return sends;
    }

    synchronized void asked(Owner owner, ApprovalRequest request) {
        String requestId = request.id();
        String run = owner.id().generation();
        waiting.put(
                new Key(run, requestId),
                new Entry(
                        run,
                        requestId,
                        List.of(),
                        owner,
                        null,
                        List.of(),
                        0,
                        request.question().isPresent()));
    }

    synchronized void ended(Owner owner, Outcome outcome, long now) {
        Key key = new Key(owner.id().generation(), outcome.requestId());
        Entry entry = waiting.remove(key);
        // Nobody ever saw the id of a request that a grant covered before it had a card.
        if (entry != null && (outcome.cause() != Cause.GRANTED || !entry.cards().isEmpty())) {
            ended.put(
                    key,
                    new Entry(
                            key.run(),
                            key.requestId(),
                            entry.cards(),
                            null,
                            outcome.kind(),
                            owner.chats(),
                            now,
                            entry.isQuestion()));
        }
    }

    /** Notes a write that is about to start, if it sends a card. */
    void sending(Write write) {
        if (isSend(write)) {
            MessagePlace target = placeOfAddress(write.chat());
            MessagePlace place = new MessagePlace(target.chat(), target.thread(), Optional.empty());
            change(write, null, place, false, new CompletableFuture<>());
        }
    }

    /** Notes how a write ended. The run must know it already, since messages that waited for the card now go on. */
    void sent(Write write, WriteResult result) {
        if (isSend(write) && result instanceof WriteResult.Landed landed) {
            Optional<MessagePlace> told = placeOf(landed.cardId());
            change(write, landed.cardId(), told.orElseGet(() -> MessagePlace.in(landed.chat())), told.isEmpty(), null);
        } else if (isSend(write)) {
            change(write, null, null, false, null);
        }
    }

    private void change(
            Write write,
            @Nullable String id,
            @Nullable MessagePlace place,
            boolean mayBeInAnyThread,
            @Nullable CompletableFuture<Void> sending) {
        Key key = new Key(write.run().generation(), ((Write.OfCard) write.payload()).requestId());
        Card before;
        synchronized (this) {
            Entry entry =
                    waiting.containsKey(key) ? waiting.get(key) : ended.get(key).orElse(null);
            if (entry == null) {
                return;
            }
            before = entry.cards().stream()
                    .filter(card -> card.writer() == write.writer())
                    .findFirst()
                    .orElse(null);
            MessagePlace known = place == null && before != null ? before.place() : place;
            // An attempt that timed out may land, and a later one then fail.
            if (known == null || (before != null && before.id() != null)) {
                return;
            }
            Entry changed = entry.with(new Card(write.writer(), id, known, mayBeInAnyThread, sending));
            if (entry.owner() != null) {
                waiting.put(key, changed);
            } else {
                ended.put(key, changed);
            }
        }
        if (before != null && before.sending() != null) {
            before.sending().complete(null);
        }
    }

    private static boolean isSend(Write write) {
        return write.cardId() == null && write.payload() instanceof Write.OfCard;
    }

    MessagePlace placeOfAddress(String address) {
        return placeOf(address).orElseGet(() -> MessagePlace.in(addresses.chatOf(address)));
    }

    private Optional<MessagePlace> placeOf(String cardIdOrAddress) {
        try {
            return Objects.requireNonNull(messenger.placeOf(cardIdOrAddress));
        } catch (Throwable thrown) {
            LOG.warn("The messenger could not say where a message is", Failures.withoutMessages(thrown));
            return Optional.empty();
        }
    }
}
