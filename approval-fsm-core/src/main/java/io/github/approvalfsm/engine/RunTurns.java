package io.github.approvalfsm.engine;

import io.github.approvalfsm.engine.budget.Turn;
import io.github.approvalfsm.machine.RunMachine;
import io.github.approvalfsm.machine.Step;
import io.github.approvalfsm.machine.card.CardResult;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.time.Moment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/** The turn that each of a run's writers waits for or is using. The run's lock guards it. */
final class RunTurns {
    private final SharedBudget budget;
    private final BiConsumer<Integer, Turn> whenSettled;
    private final Map<Integer, Turn> byWriter = new HashMap<>(2);

    /** {@code whenSettled} gets a writer's number and its turn, once that is granted or denied. */
    RunTurns(SharedBudget budget, BiConsumer<Integer, Turn> whenSettled) {
        this.budget = budget;
        this.whenSettled = whenSettled;
    }

    /** Tells the budget what a card has asked for or done. */
    void follow(CardResult result, List<Runnable> work) {
        if (result instanceof CardResult.AskTurn ask) {
            drop(ask.writer(), work);
            byWriter.put(ask.writer(), budget.ask(ask.wanted(), turn -> whenSettled.accept(ask.writer(), turn), work));
        } else if (result instanceof CardResult.DropTurn unwanted) {
            drop(unwanted.writer(), work);
        } else if (result instanceof CardResult.Start start) {
            budget.begin(Objects.requireNonNull(byWriter.get(start.write().writer())));
        } else if (result instanceof CardResult.Ended ended) {
            budget.end(Objects.requireNonNull(byWriter.remove(ended.writer())), ended.result(), work);
        }
    }

    private void drop(int writer, List<Runnable> work) {
        Turn turn = byWriter.remove(writer);
        if (turn != null) {
            budget.drop(turn, work);
        }
    }

    /** Gives a settled turn to the machine, unless its writer has dropped it on the way. */
    Step<Void> deliver(RunMachine machine, Moment now, int writer, Turn turn) {
        if (byWriter.get(writer) != turn) {
            return machine.tick(now);
        }
        WriteResult.Failure denial = turn.denial();
        if (denial == null) {
            return machine.takeTurn(now, writer);
        }
        byWriter.remove(writer);
        return machine.turnDenied(now, writer, denial);
    }
}
