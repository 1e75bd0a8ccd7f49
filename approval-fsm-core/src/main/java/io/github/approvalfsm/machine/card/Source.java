package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.Showing;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.time.Moment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a run's cards a submission came from, as far as that can be told.
 *
 * @param cards the cards that it may have come from
 * @param isElsewhere whether it surely came from a card or a chat that has nothing to do with its request
 * @param isGuess whether it gave an id that no card is known to have, while cards with known ids carry its ticket too
 */
record Source(List<Card> cards, boolean isElsewhere, boolean isGuess) {
    static Source of(Submission submission, @Nullable Request request, Cards deck, String runChat) {
        String cardId = submission.cardId();
        boolean hasTicket = submission.ticket() != null;
        Card named = cardId == null ? null : deck.newest(card -> cardId.equals(card.message.id));
        if (named != null) {
            // A ticket is drawn only on the cards of its request, so on any other it has been tampered with.
            return new Source(List.of(named), hasTicket && request != null && named.subject.request != request, false);
        }
        List<Card> cards = deck.about(request);
        cards.removeIf(card -> !card.mayHaveOffered());
        if (submission.typedIn() != null) {
            String chat = submission.typedIn().chat();
            cards.removeIf(card -> !card.isIn(chat));
            return new Source(cards, !chat.equals(runChat) && deck.newest(card -> card.isIn(chat)) == null, false);
        }
        if (cardId == null || !hasTicket) {
            // Without a ticket, only a known card could show that a click is meant for this run.
            return cardId == null ? new Source(cards, false, false) : new Source(List.of(), true, false);
        }
        // A click may arrive before the result of its card's send, or after that card has been forgotten.
        boolean othersHaveIds = cards.removeIf(card -> card.message.id != null);
        boolean mayBeForgotten = request != null && request.hasEnded() && deck.mayHaveForgotten();
        return new Source(cards, cards.isEmpty() && !mayBeForgotten, othersHaveIds);
    }

    /** Returns the card if there can be no doubt which it was. */
    @Nullable
    Card onlyCard() {
        return cards.size() == 1 && !isElsewhere && !isGuess ? cards.get(0) : null;
    }

    Showing showing(Moment now, Submission submission, @Nullable Request request) {
        long since = submission.ticket() != null && !cards.isEmpty() ? now.monotonic() : Moment.NEVER;
        for (Card card : cards) {
            since = card.subject.request == request ? Math.min(since, card.message.buttonsShownAt) : since;
        }
        String chat = request == null ? null : request.escalationChat();
        long there = chat == null
                ? 0
                : cards.stream().filter(card -> card.isIn(chat)).count();
        // A click counts as from the escalation's chat only if every card that it could be from is there. For a typed
        // message or a call of decide, one card there is enough.
        return new Showing(isElsewhere, since, there > 0 && (there == cards.size() || !submission.isClick()));
    }
}
