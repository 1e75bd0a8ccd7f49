package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas.Match;
import io.github.approvalfsm.chat.Replicas.Stops;
import io.github.approvalfsm.engine.Engine;
import io.github.approvalfsm.engine.Ledger.Owner;
import io.github.approvalfsm.spi.MessagePlace;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The runs of this engine that a "stop" is meant for. */
record Stopping(Stops kind, List<Owner> runs) {
    static final Stopping NOTHING = new Stopping(Stops.NOTHING, List.of());

    /**
     * A reply outside a thread means its card for certain. In a thread every message looks like a reply to the first, so
     * there the sender's own runs come first.
     *
     * @param sentAt on the engine's monotonic clock
     */
    static Stopping of(Engine engine, ChatMessage message, long sentAt, @Nullable Match card) {
        List<Owner> open = engine.openRuns(
                run -> run.isRequestedBy(message.sender()) || run.chats().contains(message.chatId()));
        if (message.addressesBot() && (card == null || message.thread().isPresent())) {
            List<Owner> own = open.stream()
                    .filter(run ->
                            run.isRequestedBy(message.sender()) && run.openedAt() <= sentAt && isBeside(run, message))
                    .sorted(Comparator.comparing(run -> run.id().key()))
                    .toList();
            if (!own.isEmpty()) {
                return new Stopping(Stops.OWN_RUNS, own);
            }
        }
        for (Owner run : open) {
            if (card != null && run.id().generation().equals(card.run())) {
                return run.isRequestedBy(message.sender()) || run.isApprover(card.requestId(), message.sender())
                        ? new Stopping(Stops.RUN_OF_CARD, List.of(run))
                        : new Stopping(Stops.FORBIDDEN, List.of());
            }
        }
        return NOTHING;
    }

    /** Returns whether the run is in the message's thread or on its first message, or both are outside any thread. */
    private static boolean isBeside(Owner run, ChatMessage message) {
        MessagePlace place = run.place();
        // A run that was opened on a person is in a chat whose id only its cards tell.
        boolean inChat = place.chat().equals(message.chatId())
                || (message.sender().ids().contains(place.chat()) && run.hasOwnCardIn(message.chatId()));
        return (inChat && place.thread().equals(message.thread()))
                || message.thread().filter(run::isOpenedOn).isPresent();
    }
}
