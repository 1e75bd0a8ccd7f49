package io.github.approvalfsm.simulation;

import java.util.ArrayList;
import java.util.List;

/** One request's buttons on one card, from the first attempt to write them. */
final class Showing {
    final Card card;
    final List<Write> writes = new ArrayList<>();

    /** When they first were on the card, whether or not the engine could know. */
    long landedAt = VirtualTime.NEVER;

    /** When the engine first had proof of that: a confirmed write, or a ticket that surely came from this card. */
    long provedAt = VirtualTime.NEVER;

    /** The same, counting tickets whose card the engine had to guess. */
    long perhapsProvedAt = VirtualTime.NEVER;

    Showing(Card card) {
        this.card = card;
    }

    boolean cameByEdit() {
        return writes.get(0) != card.first();
    }

    void prove(long at, boolean surely) {
        perhapsProvedAt = Math.min(perhapsProvedAt, at);
        provedAt = surely ? Math.min(provedAt, at) : provedAt;
    }
}
