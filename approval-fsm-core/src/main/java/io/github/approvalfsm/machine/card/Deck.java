package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cards that a run still keeps, and the numbers of their writers. */
final class Deck {
    /** Older cards are forgotten once they are right, and then take no result. */
    private static final int KEPT_CARDS = 20;

    private final CardContext context;
    private final List<Card> cards = new ArrayList<>(1);
    private int writers;
    private boolean hasForgottenAny;

    Deck(CardContext context) {
        this.context = context;
    }

    /** Returns the cards, oldest first. */
    List<Card> cards() {
        return cards;
    }

    int nextWriter() {
        return ++writers;
    }

    Card add(String chat, Entry first) {
        Card card = new Card(context, nextWriter(), chat, first);
        cards.add(card);
        return card;
    }

    boolean isOverfull() {
        return cards.size() > KEPT_CARDS;
    }

    /** Returns whether a card id that it does not know may be one of the run's all the same. */
    boolean hasForgottenAny() {
        return hasForgottenAny;
    }

    @Nullable
    Card newestIn(String chat) {
        for (int i = cards.size() - 1; i >= 0; i--) {
            if (cards.get(i).writer().chat().equals(chat)) {
                return cards.get(i);
            }
        }
        return null;
    }

    @Nullable
    Card writtenBy(int writer) {
        for (Card card : cards) {
            if (card.writer().number() == writer) {
                return card;
            }
        }
        return null;
    }

    void forgetSpare(Moment now, List<CardResult> results) {
        int spare = cards.size() - KEPT_CARDS;
        for (Iterator<Card> oldestFirst = cards.iterator(); oldestFirst.hasNext(); spare--) {
            Card card = oldestFirst.next();
            if (card.content().isEmpty() || (spare > 0 && isDone(card, now))) {
                oldestFirst.remove();
                forget(card, results);
            }
        }
    }

    private static boolean isDone(Card card, Moment now) {
        return card.content().last().hasEnded() && card.isIdle(now) && now.monotonic() >= card.lingersUntil();
    }

    void forgetAll(Moment now, List<CardResult> results) {
        for (Card card : cards) {
            if (card.owesWrite(now)
                    && (card.message().mayExist() || card.writer().isBusy())) {
                results.add(new CardResult.GivenUp());
            }
            forget(card, results);
        }
        cards.clear();
    }

    private void forget(Card card, List<CardResult> results) {
        hasForgottenAny |= card.message().mayExist();
        card.writer().stop(results);
        Optional.ofNullable(card.message().id()).ifPresent(id -> results.add(new CardResult.Forgotten(id)));
    }
}
