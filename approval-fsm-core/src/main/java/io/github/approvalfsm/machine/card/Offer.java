package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.time.Moment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cards that offer the active request, one for each chat that should have it. */
final class Offer {
    /** {@code byEdit} means that the card was there before, so that nobody was notified. */
    record Place(Card card, Entry entry, boolean byEdit) {
        boolean needsNewCard() {
            return entry.failure() == null
                    && (entry.hasMovedOn() || card.message().isGone());
        }
    }

    private final Request request;
    private final List<Place> places = new ArrayList<>(1);

    Offer(Request request) {
        this.request = request;
    }

    Request request() {
        return request;
    }

    List<Place> places() {
        return places;
    }

    boolean hasEscalationCard() {
        return places.stream().anyMatch(place -> place.entry().isForEscalation());
    }

    /** Returns the failure to report if every card has failed. A fault of the text is the one that the agent can mend. */
    Entry.@Nullable Failure failureOfAll() {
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

    /** Copies print the same deadline, so that the first to land does not make the others wrong. */
    Moment deadlineToPrint(Moment now, RequestsView requests) {
        for (Place place : places) {
            if (!request.pending().wasShown()
                    && place.card().writer().isBusy()
                    && place.entry().mayBeOnCard()) {
                return place.entry().printedDeadline();
            }
        }
        return requests.deadlineIfShown(now, request);
    }
}
