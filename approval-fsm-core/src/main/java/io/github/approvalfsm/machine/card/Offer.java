package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.card.CardContent.Role;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.model.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Gives the active request its cards: one in the run's chat, its copies, and those that later events call for. */
final class Offer {
    final Request request;
    private final CardContext context;
    private final Cards deck;
    private final Subject subject;
    private final long heldUntil;
    private final Approvers firstApprovers;
    private final List<String> firstPeople;

    /** Without those that have been replaced. */
    private final List<Card> cards = new ArrayList<>(1);

    private boolean approversHaveChanged;

    /** None of the cards is sent before {@code heldUntil}. */
    Offer(CardContext context, Cards deck, Request request, long heldUntil) {
        this.context = context;
        this.deck = deck;
        this.request = request;
        this.heldUntil = heldUntil;
        subject = new Subject(request, context.journal());
        firstApprovers = context.entitlements().of(request);
        firstPeople = context.entitlements().mentions(request, firstApprovers, List.of());
        cards.add(newCard(context.chat(), Role.ORDINARY, false));
        for (String chat : request.asked().otherChats()) {
            if (!chat.equals(context.chat())) {
                cards.add(newCard(chat, Role.ORDINARY, false));
            }
        }
    }

    private Card newCard(String chat, Role role, boolean besideFile) {
        RequestText whole = request.pending().text;
        RequestFile file = besideFile ? RequestFile.of(request.id(), whole) : null;
        CardContent content = new CardContent(context, subject, role, file == null ? whole : whole.beside(file));
        Card card = deck.add(chat, content, file);
        card.writer.holdUntil(heldUntil);
        return card;
    }

    /** Adds the cards that an escalation, a lost card, a file or new approvers call for. */
    void keepUp() {
        if (awaitsEscalationCard()) {
            cards.add(newCard(Objects.requireNonNull(request.escalationChat()), Role.FOR_ESCALATION, false));
        }
        cards.replaceAll(card -> card.recovery.needsFile || (card.message.isGone && card.recovery.failure == null)
                ? newCard(card.writer.chat, card.content.role, card.recovery.needsFile)
                : card);
        if (hasNotifiedTooFew()) {
            cards.add(newCard(context.chat(), Role.FOR_NEW_APPROVERS, false));
        }
    }

    private boolean awaitsEscalationCard() {
        return request.pending().isEscalated()
                && cards.stream().noneMatch(card -> card.content.role == Role.FOR_ESCALATION);
    }

    /** An edit notifies nobody, so new approvers need a new card unless those who were told can still allow. */
    private boolean hasNotifiedTooFew() {
        Approvers approvers = context.entitlements().of(request);
        List<String> people = context.entitlements().mentions(request, approvers, List.of());
        // The same approvers come to fewer people when one of them is barred as the requester.
        approversHaveChanged |= !approvers.equals(firstApprovers) || !people.equals(firstPeople);
        if (!approversHaveChanged) {
            return false;
        }
        return people.stream().filter(this::isNotified).count() < Math.min(approvers.required(), people.size());
    }

    /** A card that is yet to be sent counts, since it will mention whoever may allow by then. */
    private boolean isNotified(String person) {
        return cards.stream()
                .filter(card -> card.content.role != Role.FOR_ESCALATION && card.writer.chat.equals(context.chat()))
                .anyMatch(card -> !card.mayHaveOffered() || card.content.hasNotified(person));
    }

    /** Tells the machine if every card has failed. A fault of the text is named first, since the agent can mend it. */
    void reportIfAllFailed() {
        Recovery.Failure worst = null;
        for (Card card : cards) {
            Recovery.Failure failure = card.recovery.failure;
            if (failure == null || !request.isUndecided() || awaitsEscalationCard()) {
                return;
            }
            worst = worst == null || failure.isOfContent() ? failure : worst;
        }
        if (worst != null) {
            // It goes first, so that the active request ends before those that are queued behind it.
            context.results().add(0, new CardResult.NoCardLeft(request, worst.cause(), worst.error()));
        }
    }

    /**
     * Sets the deadline for buttons that are drawn now. While another copy is being written they print the same one, so
     * that the first to land does not make the other wrong. Copies that keep failing would pass an old deadline back and
     * forth, so it is shared only for as long as one write may take.
     */
    void proposeDeadline(Moment now) {
        Moment fresh = context.deadlines().ifShown(now, request);
        if (cards.stream().allMatch(card -> card.writer.inFlight == null)
                || fresh.distanceTo(subject.proposedDeadline) >= context.millis(Timing.WRITE_TIMEOUT)) {
            subject.proposedDeadline = fresh;
        }
    }
}
