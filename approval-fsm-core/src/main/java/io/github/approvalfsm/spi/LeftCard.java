package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.RunId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A card whose request has no end in the audit trail. If its process has died, the card still shows buttons that do
 * nothing, and {@code Approvals.endLeftCard} takes them off. The library stores nothing, so this needs a stored trail.
 *
 * @param instance the id of the engine that sent it
 * @param run the run that it belonged to
 * @param card where it is
 * @param origin the run's origin
 * @param request what it shows; for a question, {@code Question.asRequest()}
 * @param decision a decision that the request had got, and that a gateway may or may not have applied
 */
public record LeftCard(
        String instance,
        RunId run,
        PostedCard card,
        Origin origin,
        ApprovalRequest request,
        Optional<Decision> decision) {
    /** What became of a call to end a card. */
    public enum Result {
        /** The card now says that a restart ended it. */
        ENDED,
        /** Nothing was written, because the engine that sent the card is alive. */
        LIVE,
        /** The card may be as it was, and the log says why. A later call may succeed. */
        FAILED
    }

    /**
     * Finds the cards that a trail leaves open, in the order in which their requests were asked. It may hold many runs,
     * processes and replicas, and may start anywhere. A card is found if its request's first event is there too. Cards
     * that were {@linkplain AuditEvent.CardCleared cleared} are left out. Only what is still open is kept in memory.
     *
     * @param trail each event's {@link AuditEvent#toMap}, in the order of each run. A store must keep the order of keys,
     *     or a card shows its arguments in another order
     * @throws IllegalArgumentException if an event lacks a key that its type has; the message gives its number
     */
    public static List<LeftCard> in(Stream<? extends Map<String, ?>> trail) {
        return TrailReader.read(Objects.requireNonNull(trail, "trail is null"));
    }

    @Override
    public String toString() {
        return "LeftCard[" + run + ", " + request + "]";
    }
}
