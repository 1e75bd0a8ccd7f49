package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.PostedCard;

/** What the cards ask for or have learned. They change no request themselves. */
public sealed interface CardResult {
    /** Replaces any turn that this writer waits for. */
    record AskTurn(int writer, TurnWanted wanted) implements CardResult {}

    /** The writer no longer wants its turn, or no longer cares how its write ends. */
    record DropTurn(int writer) implements CardResult {}

    record Start(Write write) implements CardResult {}

    /** The write in flight has ended or timed out. */
    record Ended(int writer, WriteResult result) implements CardResult {}

    /** People can see the request. */
    record Shown(Request request) implements CardResult {}

    /** Every card of the active request has failed. */
    record NoCardLeft(Request request, Cause cause, String error) implements CardResult {}

    /** The run's own chat, the credentials or a permission is wrong. */
    record ChatUnreachable(String error) implements CardResult {}

    /** A send has given its id, so clicks can find the run by this card, and typed commands by this chat. */
    record Posted(String requestId, PostedCard card) implements CardResult {}

    /** Nothing more is owed to a posted card: it surely shows how its request ended, or it is gone. */
    record Settled(String requestId, PostedCard card) implements CardResult {}

    /** The task card's send has given its id. */
    record TaskPosted(PostedCard card, boolean runIsOpen) implements CardResult {}

    /** The task card surely shows how its run ended, or it is gone. */
    record TaskSettled(PostedCard card) implements CardResult {}

    record Forgotten(String cardId) implements CardResult {
        @Override
        public String toString() {
            return "Forgotten[]";
        }
    }

    /** The card may keep its buttons. */
    record GivenUp() implements CardResult {}

    /** The result was for an older version, or for a write that had timed out. */
    record Stale() implements CardResult {}
}
