package io.github.approvalfsm.model;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A press of a card's button. Its ticket and ids come from the network, so the engine refuses a wrong one with a
 * {@link ClickResult} and does not throw.
 */
public final class Click {
    private final @Nullable String ticket;
    private final @Nullable String cardId;
    private final @Nullable String requestId;
    private final Operator operator;
    private final Decision decision;
    private final String comment;

    private Click(
            @Nullable String ticket,
            @Nullable String cardId,
            @Nullable String requestId,
            Operator operator,
            Decision decision,
            String comment) {
        this.ticket = ticket;
        this.cardId = cardId;
        this.requestId = requestId;
        this.operator = Objects.requireNonNull(operator, "operator is null");
        this.decision = Objects.requireNonNull(decision, "decision is null");
        this.comment = comment;
    }

    /** A click on a button that carried {@code ticket}. The card id is null or empty if the platform gave none. */
    public static Click of(String ticket, @Nullable String cardId, Operator operator, Decision decision) {
        Objects.requireNonNull(ticket, "ticket is null");
        return new Click(ticket, cardId == null || cardId.isEmpty() ? null : cardId, null, operator, decision, "");
    }

    /** A click without a ticket, which finds its run by the card. */
    public static Click onCard(String cardId, String requestId, Operator operator, Decision decision) {
        Objects.requireNonNull(cardId, "cardId is null");
        Objects.requireNonNull(requestId, "requestId is null");
        return new Click(null, cardId, requestId, operator, decision, "");
    }

    /**
     * Returns this click with the reason that its author typed. Only a rejection passes it on.
     *
     * @throws IllegalArgumentException if it is over {@link Limits#COMMENT_LENGTH}
     */
    public Click withComment(String comment) {
        return new Click(ticket, cardId, requestId, operator, decision, Limits.checkComment(comment, "comment"));
    }

    /** Returns the ticket; empty for {@link #onCard}. */
    public Optional<String> ticket() {
        return Optional.ofNullable(ticket);
    }

    /** Returns the clicked card's id, if it is known. */
    public Optional<String> cardId() {
        return Optional.ofNullable(cardId);
    }

    /** Returns the request id; present only for {@link #onCard}. */
    public Optional<String> requestId() {
        return Optional.ofNullable(requestId);
    }

    /** Returns who clicked. */
    public Operator operator() {
        return operator;
    }

    /** Returns the button's decision. */
    public Decision decision() {
        return decision;
    }

    /** Returns the typed reason, or an empty string. */
    public String comment() {
        return comment;
    }

    @Override
    public String toString() {
        return "Click[" + decision + "]";
    }
}
