package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.model.RequestFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The cards that a run keeps. */
final class Deck {
    /** A finished card is kept so that a late click can repaint it, and a report can reach it. */
    static final int MOST_FINISHED = 20;

    /** Oldest first. */
    final List<Card> all = new ArrayList<>(1);

    /** The cards that each step must look at. */
    final List<Card> unfinished = new ArrayList<>(1);

    private final CardContext context;
    private int writers;

    Deck(CardContext context) {
        this.context = context;
    }

    Card add(String chat, CardContent content, @Nullable RequestFile file) {
        Card card = new Card(context, content, new Writer(context, ++writers, chat), file);
        all.add(card);
        unfinished.add(card);
        return card;
    }

    /** Something has happened to a card, which may give it work again. */
    void wake(Card card) {
        card.recovery.hasGivenUp = false;
        if (!unfinished.contains(card)) {
            unfinished.add(card);
        }
    }

    @Nullable
    Card newest(Predicate<Card> which) {
        for (int i = all.size() - 1; i >= 0; i--) {
            if (which.test(all.get(i))) {
                return all.get(i);
            }
        }
        return null;
    }

    List<Card> about(@Nullable Request request) {
        List<Card> found = new ArrayList<>(all);
        found.removeIf(card -> card.subject.request != request);
        return found;
    }

    /** Sets aside the cards that have finished, and forgets those that never existed and those past the limit. */
    void tidy() {
        if (unfinished.removeIf(Card::isFinished)) {
            all.removeIf(card -> !card.message.mayExist() && card.isFinished());
        }
        for (Iterator<Card> oldestFirst = all.iterator(); all.size() - unfinished.size() > MOST_FINISHED; ) {
            Card card = oldestFirst.next();
            if (card.isFinished()) {
                oldestFirst.remove();
                forget(card);
            }
        }
    }

    void forgetAll() {
        all.forEach(this::forget);
        all.clear();
        unfinished.clear();
    }

    private void forget(Card card) {
        if (card.isBehind && (card.message.mayExist() || card.writer.inFlight != null)) {
            context.results().add(new CardResult.GivenUp());
        }
        card.writer.stop();
        if (card.message.id != null) {
            context.results().add(new CardResult.Forgotten(card.message.id));
        }
    }
}
