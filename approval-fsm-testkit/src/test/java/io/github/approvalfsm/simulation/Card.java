package io.github.approvalfsm.simulation;

import java.util.ArrayList;
import java.util.List;

/** One message in a chat, from the first attempt to send it. That attempt need not have landed. */
final class Card {
    final RunLife run;
    final String id;
    final String key;
    final String chat;

    /** Its sends and updates. */
    final List<Write> writes = new ArrayList<>();

    /** The write whose picture is on the screen; null until a send has landed. */
    Write shown;

    /** Whether a late write or an undo put that picture back over a newer one. */
    boolean rewound;

    boolean recalled;

    /** When a refused update or reminder told the engine of that. */
    long recallNoticedAt = VirtualTime.NEVER;

    /** The click whose undo put that picture back, or null. */
    Press undoneBy;

    /** When a reply first gave the engine its id. */
    long knownAt = VirtualTime.NEVER;

    Card(RunLife run, String key, String chat) {
        this.run = run;
        this.key = key;
        this.chat = chat;
        this.id = run.name + "-card" + (run.cards.size() + 1);
    }

    Write first() {
        return writes.get(0);
    }

    Write last() {
        return writes.get(writes.size() - 1);
    }

    /** Returns the request that it was sent for. */
    Ask opener() {
        return first().subject;
    }

    /** An escalation's card calls on other people than the request's own, and offers no grant. */
    boolean mayBeEscalationOf(Ask ask) {
        return opener() == ask
                && ask.onCall != null
                && chat.equals(ask.escalationChat())
                && ask.escalatedAt <= first().startedAt;
    }

    boolean mayBeOrdinaryCardOf(Ask ask) {
        return ask.chats().contains(chat);
    }

    /** Returns whether so many cards had followed it by a time that the run need not have kept it (N8). */
    boolean mayBeForgottenAt(long at) {
        if (run.cards.size() + Design.MOST_CARDS_OF_A_REQUEST <= Design.KEPT_CARDS) {
            return false;
        }
        long madeAt = Math.min(opener().activatedAt, opener().endedAt());
        long later = run.cards.stream()
                .filter(other -> other != this && other.first().startedAt >= madeAt)
                .filter(other ->
                        Math.min(other.opener().activatedAt, other.opener().endedAt()) <= at)
                .count();
        // The cards of the newest request count from before their first write, which may never come.
        return later + Design.MOST_CARDS_OF_A_REQUEST >= Design.KEPT_CARDS;
    }

    @Override
    public String toString() {
        return id;
    }
}
