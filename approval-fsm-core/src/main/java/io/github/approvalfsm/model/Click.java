package io.github.approvalfsm.model;

import io.github.approvalfsm.internal.Checks;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A press of a card's button. Its ticket and ids come from the network, so the engine refuses a wrong one with a
 * {@link ClickResult} and does not throw.
 *
 * @param ticket the button's ticket; empty for {@link #onCard}
 * @param cardId the clicked card's id, if it is known
 * @param requestId present only for {@link #onCard}
 * @param operator who clicked
 * @param action what the button stands for
 * @param comment the typed reason, cut to {@link Limits#COMMENT_LENGTH}, or an empty string
 */
public record Click(
        Optional<String> ticket,
        Optional<String> cardId,
        Optional<String> requestId,
        Operator operator,
        Action action,
        String comment) {

    /** A {@link Decision} on a request, a {@link Response} to a question, or a {@link Stop}. Each counts only on its own card. */
    public sealed interface Action permits Decision, Response, Stop {}

    /** The Stop button of a task card. */
    public record Stop() implements Action {}

    /**
     * What a person did on a question's card, beside any words.
     *
     * @param options the numbers of the chosen options, from 1
     * @param declines whether they will not answer
     */
    public record Response(List<Integer> options, boolean declines) implements Action {
        /** Sorts the numbers, and drops repeats. */
        public Response {
            options = options.stream().distinct().sorted().toList();
        }
    }

    /** Refuses a click that does not name its request in exactly one way. */
    public Click {
        Objects.requireNonNull(operator, "operator is null");
        Objects.requireNonNull(action, "action is null");
        if (ticket.isPresent() ? requestId.isPresent() : cardId.isEmpty() || requestId.isEmpty()) {
            throw new IllegalArgumentException("a click has either a ticket, or a card id and a request id");
        }
        comment = Checks.cut(Limits.COMMENT_LENGTH, comment);
    }

    /** A click on a button that carried {@code ticket}. The card id is null or empty if the platform gave none. */
    public static Click of(String ticket, @Nullable String cardId, Operator operator, Action action) {
        Objects.requireNonNull(ticket, "ticket is null");
        Optional<String> card = Optional.ofNullable(cardId).filter(id -> !id.isEmpty());
        return new Click(Optional.of(ticket), card, Optional.empty(), operator, action, "");
    }

    /** A click without a ticket, which finds its run by the card. */
    public static Click onCard(String cardId, String requestId, Operator operator, Decision decision) {
        Objects.requireNonNull(cardId, "cardId is null");
        Objects.requireNonNull(requestId, "requestId is null");
        return new Click(Optional.empty(), Optional.of(cardId), Optional.of(requestId), operator, decision, "");
    }

    /** Returns this click with the reason that its author typed. Only a rejection or a response passes it on. */
    public Click withComment(String comment) {
        return new Click(ticket, cardId, requestId, operator, action, comment);
    }

    @Override
    public String toString() {
        return "Click[" + action + "]";
    }
}
