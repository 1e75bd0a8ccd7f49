package io.github.approvalfsm.machine.card;

import java.util.List;

/** What the machine knows of a message that it wants in a chat, and the only ways in which that can change. */
enum MessageState {
    /** It is surely not in the chat, so it can be dropped without a trace. */
    NOT_SENT,
    /** It may be in the chat, but has no id to update it by. Only a repeat of the send can bring that id. */
    MAYBE_SENT,
    /** It is in the chat, and its id is known. */
    LIVE,
    /** It will never be written again. */
    GONE;

    enum Event {
        /** A write timed out, or failed in a way that does not tell whether it landed. */
        RESULT_LOST,
        /** People can see a message, and click it, before the bot hears that it was sent. */
        CLICKED,
        SEND_LANDED,
        /** The platform refused a write for a reason that waiting does not mend. */
        REFUSED_FOR_GOOD,
        /** The platform says that there is no message with this id. */
        FOUND_MISSING,
        /** It is so old that the platform takes no more clicks on it. */
        WORN_OUT
    }

    private record Move(MessageState from, Event on, MessageState to) {}

    private static final List<Move> TABLE = List.of(
            new Move(NOT_SENT, Event.RESULT_LOST, MAYBE_SENT),
            new Move(NOT_SENT, Event.CLICKED, MAYBE_SENT),
            new Move(NOT_SENT, Event.SEND_LANDED, LIVE),
            new Move(NOT_SENT, Event.REFUSED_FOR_GOOD, GONE),
            new Move(MAYBE_SENT, Event.SEND_LANDED, LIVE),
            new Move(LIVE, Event.FOUND_MISSING, GONE),
            new Move(LIVE, Event.WORN_OUT, GONE));

    /** An event that has no row in the table leaves the state as it is. */
    MessageState after(Event event) {
        for (Move move : TABLE) {
            if (move.from() == this && move.on() == event) {
                return move.to();
            }
        }
        return this;
    }
}
