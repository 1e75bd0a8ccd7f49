package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Timing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cards that offer the active request: which chats get one, and whether it is new or continued. */
final class Offer {
    /** {@code byEdit} means that the card was there before, so that nobody was notified. */
    record Place(Card card, Entry entry, boolean byEdit) {
        boolean needsNewCard() {
            return entry.failure() == null
                    && (entry.hasMovedOn() || card.message().isGone());
        }

        /** A card that is yet to be posted will mention whoever may allow by then. */
        boolean reachesAnyOf(List<String> people) {
            return (!byEdit && !entry.mayBeOnCard()) || entry.hasCalledOnAnyOf(people);
        }
    }

    private final CardContext context;
    private final Deck deck;
    private final Request request;
    private final Approvers firstApprovers;
    private final List<Place> places = new ArrayList<>(1);
    private boolean approversHaveChanged;
    private boolean hasEscalationCard;

    Offer(Moment now, CardContext context, Deck deck, Request request) {
        this.context = context;
        this.deck = deck;
        this.request = request;
        firstApprovers = context.requests().approversOf(request);
        places.add(placeIn(now, context.chat()));
        for (String chat : request.pending().asked().otherChats()) {
            if (!chat.equals(context.chat())) {
                places.add(placeIn(now, chat));
            }
        }
    }

    Request request() {
        return request;
    }

    List<Place> places() {
        return places;
    }

    private Place placeIn(Moment now, String chat) {
        Card newest = deck.newestIn(chat);
        if (newest == null || !newest.canContinueWith(now, request)) {
            return newCard(chat, false);
        }
        Entry entry = Entry.offering(request, false);
        entry.callOnApprovers(context.requests());
        newest.content().add(entry);
        return new Place(newest, entry, true);
    }

    private Place newCard(String chat, boolean forEscalation) {
        Entry entry = Entry.offering(request, forEscalation);
        return new Place(deck.add(chat, entry), entry, false);
    }

    /** Adds the cards that an escalation, a lost card or new approvers call for, and makes all print one deadline. */
    void keepUp(Moment now) {
        if (awaitsEscalationCard()) {
            hasEscalationCard = true;
            places.add(
                    newCard(request.pending().asked().escalation().orElseThrow().chat(), true));
        }
        places.replaceAll(place -> place.needsNewCard() ? replace(place) : place);
        if (hasToldNoApprover()) {
            places.add(newCard(context.chat(), false));
        }
        if (request.pending().wasShown()) {
            Moment deadline = context.requests().deadlineIfShown(now, request);
            for (Place place : places) {
                if (!place.entry().printedDeadline().equals(deadline)) {
                    place.entry().print(deadline);
                    place.card().content().changed();
                }
            }
        }
    }

    private boolean awaitsEscalationCard() {
        return request.pending().isEscalated() && !hasEscalationCard;
    }

    private Place replace(Place place) {
        place.entry().moveOn();
        place.card().content().prune();
        return newCard(place.card().writer().chat(), place.entry().isForEscalation());
    }

    /** An edit notifies nobody, so approvers who have replaced all the earlier ones need a card of their own. */
    private boolean hasToldNoApprover() {
        Approvers approvers = context.requests().approversOf(request);
        approversHaveChanged |= !approvers.equals(firstApprovers);
        List<String> people =
                approversHaveChanged ? context.requests().mentions(request, approvers, List.of()) : List.of();
        return !people.isEmpty()
                && places.stream()
                        .filter(place -> !place.entry().isForEscalation()
                                && place.card().writer().chat().equals(context.chat()))
                        .noneMatch(place -> place.reachesAnyOf(people));
    }

    /** Returns the failure to report if every card has failed. A fault of the text is the one that the agent can mend. */
    Entry.@Nullable Failure failureOfAll() {
        if (awaitsEscalationCard()) {
            return null;
        }
        Entry.Failure worst = null;
        for (Place place : places) {
            Entry.Failure failure = place.entry().failure();
            if (failure == null) {
                return null;
            }
            worst = worst == null || failure.chatIsReachable() ? failure : worst;
        }
        return worst;
    }

    /**
     * Copies print the same deadline, so that the first to land does not make the others wrong. Copies that keep failing
     * would pass an old one back and forth, so it is shared only for as long as one write may take.
     */
    Moment deadlineToPrint(Moment now) {
        Moment fresh = context.requests().deadlineIfShown(now, request);
        for (Place place : places) {
            Moment printed = place.entry().printedDeadline();
            if (!request.pending().wasShown()
                    && place.card().writer().isBusy()
                    && place.entry().mayBeOnCard()
                    && fresh.monotonic() - printed.monotonic()
                            < context.timings().of(Timing.WRITE_TIMEOUT)) {
                return printed;
            }
        }
        return fresh;
    }
}
