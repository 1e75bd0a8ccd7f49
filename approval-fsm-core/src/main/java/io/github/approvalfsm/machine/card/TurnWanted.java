package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.spi.WriteKind;

/**
 * What the write budget must know of a write before it is drawn.
 *
 * @param failsAlone whether its failure must not slow other writes, unless it meets a rate limit
 */
public record TurnWanted(String chat, WriteKind kind, Urgency urgency, boolean failsAlone) {
    public TurnWanted(String chat, WriteKind kind, Urgency urgency) {
        this(chat, kind, urgency, false);
    }

    @Override
    public String toString() {
        return "TurnWanted[" + kind + ", " + urgency + "]";
    }
}
