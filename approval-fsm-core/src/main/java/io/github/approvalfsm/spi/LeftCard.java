package io.github.approvalfsm.spi;

import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Ending;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.Prompt;
import io.github.approvalfsm.model.RunId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A card that the audit trail does not show as settled. If its process has ended, it may still have buttons that do
 * nothing, and {@code Approvals.endLeftCard} takes them off. The library stores nothing, so this needs a stored trail.
 *
 * @param instance the id of the engine that sent it
 * @param run the run that it belonged to
 * @param card where it is
 * @param origin the run's origin
 * @param prompt the request or the question that it shows; empty for a task card
 * @param decision a decision that the request had got, and that a gateway may or may not have applied
 * @param ending how that ended, if it did
 * @param report how its tool went, if the host said so
 * @param task for a task card, how its run ended. The trail has no progress, and may lack calls, so it has neither
 */
public record LeftCard(
        String instance,
        RunId run,
        PostedCard card,
        Origin origin,
        Optional<Prompt> prompt,
        Optional<Decision> decision,
        Optional<Ending> ending,
        Optional<Execution> report,
        Optional<CardView.Task> task) {
    /** What became of a call to end a card. */
    public enum Result {
        /** The card now says how its request ended, which is by a restart if the trail has no other end. */
        ENDED,
        /** Nothing was written, because the engine that sent the card is alive. */
        LIVE,
        /** The card may be as it was, and the log says why. A later call may succeed. */
        FAILED,
        /** The card was deleted or can no longer be changed. The trail now says so, and it will not be found again. */
        GONE
    }

    /** Returns whether the trail has the end of its request or question, or of its run for a task card. */
    public boolean hasEnded() {
        return ending.isPresent()
                || task.filter(face -> face.state() != CardView.Task.State.INTERRUPTED)
                        .isPresent();
    }

    /**
     * Finds the cards that a trail leaves open, in the order in which their requests were asked, and then the task cards. It may hold many runs,
     * processes and replicas, and may start anywhere. A card is found if its request's first event is there too. Only
     * what is still open, and the last 10,000 ended requests, whose cards may yet land, are kept in memory.
     *
     * @param trail each event's {@link AuditEvent#toMap}, in the order of each run. A store must keep the order of keys,
     *     or a card shows its arguments in another order
     * @throws IllegalArgumentException if an event lacks a key that is needed; the message gives its number
     */
    public static List<LeftCard> in(Stream<? extends Map<String, ?>> trail) {
        return TrailReader.read(Objects.requireNonNull(trail, "trail is null"));
    }

    @Override
    public String toString() {
        return "LeftCard[" + run + ", " + prompt.map(Object::toString).orElse("task card") + "]";
    }
}
