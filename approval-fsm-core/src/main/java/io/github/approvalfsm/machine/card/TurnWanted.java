package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.spi.WriteKind;

/** What the write budget must know of a write before it is drawn. */
public record TurnWanted(String chat, WriteKind kind, Urgency urgency) {
    @Override
    public String toString() {
        return "TurnWanted[" + kind + ", " + urgency + "]";
    }
}
