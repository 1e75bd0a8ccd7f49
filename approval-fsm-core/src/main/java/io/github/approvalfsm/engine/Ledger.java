package io.github.approvalfsm.engine;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.RecentMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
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

        /** Returns whether a card has landed in this chat that was sent to the run's own address, unlike a copy. */
        boolean hasOwnCardIn(String chat);

        /** Returns whether the request is queued or waits for a person, and this one may at least reject it. */
        boolean mayDecide(String requestId, Operator person);

        /** Returns whether the person is an approver of the run or of this request, which may have ended. */
        boolean isApprover(String requestId, Operator person);

        default boolean isRequestedBy(Operator person) {
            return origin().requester()
                    .filter(requester -> !Collections.disjoint(requester.ids(), person.ids()))
                    .isPresent();
        }

        /** Returns whether this message's id is the run's address, or is its key, wherever its cards go. */
        default boolean isOpenedOn(String messageId) {
            return messageId.equals(chat()) || messageId.equals(id().key());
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
     * One request. It has an owner and a future while it waits, and an outcome afterwards.
     *
     * @param chatsAtEnd its run's chats when it ended
     * @param endedAt on the engine's monotonic clock
     */
    public record Entry(
            String run,
            String requestId,
            List<Card> cards,
            @Nullable Owner owner,
            @Nullable OutcomeFuture<?> future,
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

        private @Nullable Card cardOf(int writer) {
            for (Card card : cards) {
                if (card.writer() == writer) {
                    return card;
                }
            }
            return null;
        }

        private Entry with(Card card) {
            List<Card> all = new ArrayList<>(cards);
            all.removeIf(other -> other.writer() == card.writer());
            all.add(card);
            return new Entry(run, requestId, List.copyOf(all), owner, future, outcome, chatsAtEnd, endedAt, isQuestion);
        }

        private Entry endedAs(Outcome.Kind kind, List<String> chats, long now) {
            return new Entry(run, requestId, cards, null, null, kind, chats, now, isQuestion);
        }
    }

    private record Key(String run, String requestId) {}

    private final Addresses addresses;
    private final Map<Key, Entry> waiting = new HashMap<>();
    private final RecentMap<Key, Entry> ended = new RecentMap<>();

    Ledger(Addresses addresses) {
        this.addresses = addresses;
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

    synchronized void asked(Owner owner, ApprovalRequest request, OutcomeFuture<?> future) {
        String run = owner.id().generation();
        boolean isQuestion = request.question().isPresent();
        waiting.put(
                new Key(run, request.id()),
                new Entry(run, request.id(), List.of(), owner, future, null, List.of(), 0, isQuestion));
    }

    /** Returns the future that the request was asked with. */
    synchronized OutcomeFuture<?> ended(Owner owner, Outcome outcome, long now) {
        Key key = new Key(owner.id().generation(), outcome.requestId());
        Entry entry = Objects.requireNonNull(waiting.remove(key));
        // Nobody ever saw the id of a request that a grant covered before it had a card.
        if (outcome.cause() != Cause.GRANTED || !entry.cards().isEmpty()) {
            ended.put(key, entry.endedAs(outcome.kind(), owner.chats(), now));
        }
        return Objects.requireNonNull(entry.future());
    }

    /** Notes a write that is about to start, if it sends a card. */
    void sending(Write write) {
        if (isSend(write)) {
            MessagePlace target = addresses.placeOf(write.chat());
            MessagePlace place = new MessagePlace(target.chat(), target.thread(), Optional.empty());
            change(write, before -> new Card(write.writer(), null, place, false, new CompletableFuture<>()));
        }
    }

    /** Notes how a write ended. The run must know it already, since messages that waited for the card now go on. */
    void sent(Write write, WriteResult result) {
        if (isSend(write) && result instanceof WriteResult.Landed landed) {
            Optional<MessagePlace> told = addresses.placeOfCard(landed.cardId());
            MessagePlace place = told.orElseGet(() -> MessagePlace.in(landed.chat()));
            change(write, before -> new Card(write.writer(), landed.cardId(), place, told.isEmpty(), null));
        } else if (isSend(write)) {
            change(
                    write,
                    before -> before == null ? null : new Card(write.writer(), null, before.place(), false, null));
        }
    }

    /** {@code change} gets the write's card if it is known, and gives null to leave things as they are. */
    private void change(Write write, Function<@Nullable Card, @Nullable Card> change) {
        Key key = new Key(write.run().generation(), ((Write.OfCard) write.payload()).requestId());
        Card before;
        synchronized (this) {
            Entry entry =
                    waiting.containsKey(key) ? waiting.get(key) : ended.get(key).orElse(null);
            before = entry == null ? null : entry.cardOf(write.writer());
            Card after = change.apply(before);
            // A card that has landed stays: an attempt that timed out may land, and a later one then fail.
            if (entry == null || after == null || (before != null && before.id() != null)) {
                return;
            }
            if (entry.owner() != null) {
                waiting.put(key, entry.with(after));
            } else {
                ended.put(key, entry.with(after));
            }
        }
        if (before != null && before.sending() != null) {
            before.sending().complete(null);
        }
    }

    private static boolean isSend(Write write) {
        return write.cardId() == null && write.payload() instanceof Write.OfCard;
    }
}
