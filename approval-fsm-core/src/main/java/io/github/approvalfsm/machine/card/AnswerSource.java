package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Answer;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.model.TypedIn;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where an answer came from, as far as the cards can tell.
 *
 * @param cards the cards that it may have come from
 * @param isElsewhere whether it surely came from a card or a chat that has nothing to do with its request
 */
record AnswerSource(List<Card> cards, boolean isElsewhere) {
    static AnswerSource of(Answer answer, @Nullable Request request, List<Card> all, String runChat) {
        TypedIn typedIn = answer.typedIn();
        if (typedIn != null) {
            List<Card> inChat =
                    all.stream().filter(card -> card.isIn(typedIn.chat())).toList();
            return new AnswerSource(
                    offering(request, inChat),
                    inChat.isEmpty() && !typedIn.chat().equals(runChat));
        }
        if (answer.cardId() == null) {
            return new AnswerSource(offering(request, all), false);
        }
        for (Card card : all) {
            if (answer.cardId().equals(card.message().id())) {
                // A ticket is drawn only on cards that offer its request, so on any other it has been tampered with.
                return new AnswerSource(
                        List.of(card),
                        answer.ticket() != null
                                && request != null
                                && card.content().entryOf(request) == null);
            }
        }
        // A ticket may beat the send's reply. An answer without one has only the card to vouch for its run.
        List<Card> unanswered = offering(request, all).stream()
                .filter(card -> card.message().id() == null)
                .toList();
        boolean isForgotten =
                request != null && request.hasEnded() && offering(request, all).isEmpty();
        return answer.ticket() == null
                ? new AnswerSource(List.of(), true)
                : new AnswerSource(unanswered, unanswered.isEmpty() && !isForgotten);
    }

    private static List<Card> offering(@Nullable Request request, List<Card> cards) {
        return cards.stream()
                .filter(card -> Optional.ofNullable(request)
                        .map(card.content()::entryOf)
                        .filter(Entry::mayBeOnCard)
                        .isPresent())
                .toList();
    }

    /** Returns the card if there can be no doubt which it was. */
    @Nullable
    Card onlyCard() {
        return cards.size() == 1 && !isElsewhere ? cards.get(0) : null;
    }
}
