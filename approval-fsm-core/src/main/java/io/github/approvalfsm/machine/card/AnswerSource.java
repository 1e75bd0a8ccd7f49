package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.Showing;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Escalation;
import io.github.approvalfsm.model.TypedIn;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where an answer came from, as far as the cards can tell.
 *
 * @param cards the cards that it may have come from
 * @param isElsewhere whether it surely came from a card or a chat that has nothing to do with its request
 * @param isGuess whether it gave an id that no card is known to have, while other cards carry its ticket too
 */
record AnswerSource(List<Card> cards, boolean isElsewhere, boolean isGuess) {
    private AnswerSource(List<Card> cards, boolean isElsewhere) {
        this(cards, isElsewhere, false);
    }

    static AnswerSource of(Submission submission, @Nullable Request request, Deck deck, String runChat) {
        List<Card> all = deck.cards();
        TypedIn typedIn = submission.typedIn();
        if (typedIn != null) {
            List<Card> inChat =
                    all.stream().filter(card -> card.isIn(typedIn.chat())).toList();
            return new AnswerSource(
                    offering(request, inChat),
                    inChat.isEmpty() && !typedIn.chat().equals(runChat));
        }
        if (submission.cardId() == null) {
            return new AnswerSource(offering(request, all), false);
        }
        for (Card card : all) {
            if (submission.cardId().equals(card.message().id())) {
                // A ticket is drawn only on cards that offer its request, so on any other it has been tampered with.
                return new AnswerSource(
                        List.of(card),
                        submission.ticket() != null
                                && request != null
                                && offering(request, List.of(card)).isEmpty());
            }
        }
        // A ticket may beat the send's reply. An answer without one has only the card to vouch for its run.
        List<Card> unanswered = offering(request, all).stream()
                .filter(card -> card.message().id() == null)
                .toList();
        boolean isForgotten = request != null && request.hasEnded() && deck.hasForgottenAny();
        return submission.ticket() == null
                ? new AnswerSource(List.of(), true)
                : new AnswerSource(
                        unanswered,
                        unanswered.isEmpty() && !isForgotten,
                        offering(request, all).size() > unanswered.size());
    }

    private static List<Card> offering(@Nullable Request request, List<Card> cards) {
        return cards.stream()
                .filter(card -> Optional.ofNullable(request)
                        .map(card.content()::entryOf)
                        .filter(Entry::mayBeOnCard)
                        .isPresent())
                .toList();
    }

    /** Takes a ticket as proof that people can see its request, whatever became of the write's reply. */
    List<CardResult> learnFromTicket(Moment now, Request request) {
        Entry entry =
                cards.isEmpty() || isElsewhere ? null : cards.get(0).content().entryOf(request);
        if (entry == null) {
            return List.of();
        }
        if (onlyCard() != null && !isGuess) {
            entry.shown(now);
        }
        return List.of(new CardResult.Shown(request, entry.printedDeadline()));
    }

    Showing showing(Moment now, Submission submission, @Nullable Request request) {
        long since = submission.ticket() != null && !cards.isEmpty() ? now.monotonic() : Moment.NEVER;
        for (Card card : cards) {
            Entry entry = request == null ? null : card.content().entryOf(request);
            since = entry == null ? since : Math.min(since, entry.shownAt());
        }
        return new Showing(
                isElsewhere, since, request != null && !request.hasEnded() && isInEscalationChat(submission, request));
    }

    /** A click that could have come from several cards counts only if all are there. For decide, the host vouches. */
    private boolean isInEscalationChat(Submission submission, Request request) {
        String chat =
                request.pending().asked().escalation().map(Escalation::chat).orElse(null);
        long there = chat == null
                ? 0
                : cards.stream().filter(card -> card.isIn(chat)).count();
        return there > 0 && (there == cards.size() || !submission.isClick());
    }

    void tellCards(Moment now, Submission submission, boolean accepted) {
        // A host may call decide from its own handler of a card's button. A typed message touches no card.
        boolean mayUndoWrites = submission.isClick() || (accepted && submission.typedIn() == null);
        for (Card card : cards) {
            if (mayUndoWrites) {
                card.clicked(now, accepted);
            }
            if (accepted) {
                card.answerIsAwaited();
            }
        }
        Card clicked = onlyCard();
        if (accepted && submission.isClick() && clicked != null) {
            clicked.heldBy(now, submission.operator());
        }
    }

    /** Returns the card if there can be no doubt which it was. */
    private @Nullable Card onlyCard() {
        return cards.size() == 1 && !isElsewhere ? cards.get(0) : null;
    }
}
