package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.Showing;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.model.PostedCard;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a run's cards a submission came from, as far as that can be told.
 *
 * @param cards the cards that it may have come from
 * @param isElsewhere whether it surely came from a card or a chat that has nothing to do with its request
 * @param isGuess whether {@code cards} were found only by ruling out the request's cards whose ids are known. Such a
 *     click counts, but does not prove that any one card was posted
 */
public record Source(List<Card> cards, boolean isElsewhere, boolean isGuess) {
    /** {@code mayLackCards} says whether the oldest finished cards may have been dropped from {@code all}. */
    static Source of(
            Submission submission, @Nullable Request request, List<Card> all, boolean mayLackCards, String runChat) {
        String cardId = submission.cardId();
        boolean hasTicket = submission.ticket() != null;
        for (Card card : all) {
            PostedCard posted = card.writer.posted();
            if (posted != null && posted.id().equals(cardId)) {
                // A ticket is drawn only on the cards of its request, so on any other it has been tampered with.
                return new Source(List.of(card), hasTicket && request != null && card.request() != request, false);
            }
        }
        List<Card> cards = new ArrayList<>(all);
        cards.removeIf(card -> card.request() != request || !card.mayHaveOffered());
        if (submission.typedIn() != null) {
            String chat = submission.typedIn().chat();
            cards.removeIf(card -> !card.isIn(chat));
            return new Source(cards, !chat.equals(runChat) && all.stream().noneMatch(card -> card.isIn(chat)), false);
        }
        if (cardId == null || !hasTicket) {
            // Without a ticket, only a known card could show that a click is meant for this run.
            return cardId == null ? new Source(cards, false, false) : new Source(List.of(), true, false);
        }
        // A click may arrive before the result of its card's send, or after that card has been forgotten.
        boolean othersHaveIds = cards.removeIf(card -> card.writer.posted() != null);
        boolean mayBeForgotten = request != null && request.hasEnded() && mayLackCards;
        return new Source(cards, cards.isEmpty() && !mayBeForgotten, othersHaveIds);
    }

    /** Returns the card if there can be no doubt which it was. */
    @Nullable
    Card onlyCard() {
        return cards.size() == 1 && !isElsewhere && !isGuess ? cards.get(0) : null;
    }

    /** Returns what the click check needs to know of the cards. */
    public Showing showing(Submission submission, @Nullable Request request) {
        boolean wasShown = submission.ticket() != null && !cards.isEmpty();
        for (Card card : cards) {
            wasShown |= card.request() == request && card.hasShownButtons();
        }
        String chat = request == null ? null : request.escalationChat();
        long there = chat == null
                ? 0
                : cards.stream().filter(card -> card.isIn(chat)).count();
        // A click counts as from the escalation's chat only if every card that it could be from is there. For a typed
        // message or a call of decide, one card there is enough.
        return new Showing(isElsewhere, wasShown, there > 0 && (there == cards.size() || !submission.isClick()));
    }
}
