package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.TurnWanted;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.spi.WriteKind;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One write's place in the budget, from its asking to its end. */
public final class Turn {
    enum State {
        WAITING,
        GRANTED,
        BEGUN,
        OVER
    }

    /**
     * Why a turn will never come.
     *
     * @param forGood whether the chat has been probed long enough, so that asking again is useless
     */
    public record Denial(WriteResult.Failure failure, boolean forGood) {}

    final TurnWanted wanted;
    final long askedAt;
    final ChatBudget chat;
    private final Consumer<Turn> owner;
    State state = State.WAITING;

    /** Where it queues. That starts as its urgency, and rises if it has been passed over for too long. */
    Urgency rank;

    /** Counts grants, so that a failure of a write that was already under way is told from a new one. */
    long serial;

    long begunAt;

    /** The probation whose probe it holds, until a permanent failure uses that up. */
    @Nullable
    Probation probeOf;

    @Nullable
    Denial denial;

    Turn(TurnWanted wanted, long askedAt, ChatBudget chat, Consumer<Turn> owner) {
        this.wanted = wanted;
        this.askedAt = askedAt;
        this.chat = chat;
        this.owner = owner;
        rank = wanted.urgency();
    }

    WriteKind kind() {
        return wanted.kind();
    }

    public boolean isGranted() {
        return state == State.GRANTED;
    }

    public @Nullable Denial denial() {
        return denial;
    }

    /** Tells whoever asked that the turn was granted or denied. The budget never calls this itself. */
    public void tellOwner() {
        owner.accept(this);
    }
}
