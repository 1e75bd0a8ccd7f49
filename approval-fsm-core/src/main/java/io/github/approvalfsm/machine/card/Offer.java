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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says which cards the active request needs: one in the run's chat, its copies, and those that events call for. */
final class Offer {
    final Request request;
    private final CardContext context;
    private final Subject subject;
    private final long heldUntil;
    private final Approvers firstApprovers;
    private final List<String> firstPeople;

    /** Without those that have been replaced. */
    private final List<Card> cards = new ArrayList<>(1);

    private boolean approversHaveChanged;

    /** None of the cards is sent before {@code heldUntil}. */
    Offer(CardContext context, Request request, long heldUntil) {
        this.context = context;
        this.request = request;
        this.heldUntil = heldUntil;
        subject = new Subject(request, context.writers().journal);
        firstApprovers = context.entitlements().of(request);
        firstPeople = context.entitlements().mentions(request, firstApprovers, List.of());
    }

    /** Makes the cards that the request lacks, and returns them. */
    List<Card> addMissingCards() {
        List<Card> added = new ArrayList<>();
        if (cards.isEmpty()) {
            cards.add(newCard(context.chat(), Role.ORDINARY, false, added));
            for (String chat : request.asked().otherChats()) {
                if (!chat.equals(context.chat())) {
                    cards.add(newCard(chat, Role.ORDINARY, false, added));
                }
            }
        }
        if (lacksEscalationCard()) {
            cards.add(newCard(Objects.requireNonNull(request.escalationChat()), Role.FOR_ESCALATION, false, added));
        }
        cards.replaceAll(card -> {
            boolean needsFile = card.hasMet(Obstacle.Kind.NEEDS_FILE);
            // A card that met any other obstacle is not replaced, since the new one would meet it too.
            boolean isLost = card.obstacle() == null && card.writer.state() == MessageState.GONE;
            return needsFile || isLost
                    ? newCard(card.writer.address, card.content().role(), needsFile, added)
                    : card;
        });
        if (hasNotifiedTooFew()) {
            cards.add(newCard(context.chat(), Role.FOR_NEW_APPROVERS, false, added));
        }
        return added;
    }

    private Card newCard(String address, Role role, boolean besideFile, List<Card> added) {
        RequestText whole = request.pending().text;
        RequestText text = besideFile ? whole.beside(RequestFile.of(request.id(), whole)) : whole;
        CardContent content = new CardContent(context, subject, role, Optional.of(text));
        Card card = new Card(content, context.writers().newWriter(address, heldUntil), null);
        added.add(card);
        return card;
    }

    private boolean lacksEscalationCard() {
        return request.pending().isEscalated()
                && cards.stream().noneMatch(card -> card.content().role() == Role.FOR_ESCALATION);
    }

    /** An edit notifies nobody, so new approvers need a new card unless those who were told can still allow. */
    private boolean hasNotifiedTooFew() {
        Approvers approvers = context.entitlements().of(request);
        List<String> people = context.entitlements().mentions(request, approvers, List.of());
        // The same approvers come to fewer people when one of them is barred as the requester.
        approversHaveChanged |= !approvers.equals(firstApprovers) || !people.equals(firstPeople);
        return approversHaveChanged
                && people.stream().filter(this::isNotified).count() < Math.min(approvers.required(), people.size());
    }

    /** A card that is yet to be sent counts, since it will mention whoever may allow by then. */
    private boolean isNotified(String person) {
        return cards.stream()
                .filter(card ->
                        card.content().role() != Role.FOR_ESCALATION && card.writer.address.equals(context.chat()))
                .anyMatch(card -> !card.mayHaveOffered() || card.content().hasNotified(person));
    }

    /** Returns why no card is left, or null if one is. Refused text is named first, since the agent can mend it. */
    @Nullable
    Obstacle whyNoCardIsLeft() {
        if (lacksEscalationCard()) {
            return null;
        }
        Obstacle why = null;
        for (Card card : cards) {
            Obstacle obstacle = card.obstacle();
            if (obstacle == null || obstacle.kind() == Obstacle.Kind.NEEDS_FILE) {
                return null;
            }
            why = why == null || obstacle.kind() == Obstacle.Kind.TEXT_REFUSED ? obstacle : why;
        }
        return why;
    }

    /**
     * Sets the deadline for buttons that are drawn now. While another copy is being written they print the same one, so
     * that the first to land does not make the other wrong. Copies that keep failing would pass an old deadline back and
     * forth, so it is shared only for as long as one write may take.
     */
    void proposeDeadline(Moment now) {
        Moment fresh = context.deadlines().ifShown(now, request);
        if (cards.stream().allMatch(card -> card.writer.inFlight() == null)
                || fresh.distanceTo(subject.proposedDeadline())
                        >= context.writers().millis(Timing.WRITE_TIMEOUT)) {
            subject.propose(fresh);
        }
    }
}
