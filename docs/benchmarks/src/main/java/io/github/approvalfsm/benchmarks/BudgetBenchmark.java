package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.engine.budget.Turn;
import io.github.approvalfsm.engine.budget.WriteBudget;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.machine.card.TurnWanted;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.time.Timings;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The budget alone, with the Feishu binding's limits. Every run has a chat of its own, and always wants a send. */
@State(Scope.Thread)
public class BudgetBenchmark {
    @Param({"1000", "100000"})
    public int size;

    final WriteBudget budget = new WriteBudget(feishuLimits(), new Timings(Map.of()));
    private final Queue<Turn> granted = new ArrayDeque<>();
    private long now;

    @Setup
    public void fill() {
        for (int i = 0; i < size; i++) {
            new Sender(new TurnWanted(Sample.chat(i), WriteKind.SEND, Urgency.AWAITED)).ask();
        }
    }

    /** One write: its turn comes, it starts and lands, and its run asks for the next. */
    @Benchmark
    public long oneWrite() {
        while (granted.isEmpty()) {
            now = Math.max(now, budget.nextAlarm(now).at());
            granted.addAll(budget.advance(now));
        }
        granted.remove().tellOwner();
        return now;
    }

    private final class Sender {
        private final TurnWanted wanted;

        Sender(TurnWanted wanted) {
            this.wanted = wanted;
        }

        void ask() {
            Turn turn = budget.ask(now, wanted, this::write);
            if (turn.isGranted()) {
                granted.add(turn);
            }
            granted.addAll(budget.advance(now));
        }

        private void write(Turn turn) {
            budget.begin(turn);
            budget.end(now, turn, WriteResult.Landed.DONE);
            granted.addAll(budget.advance(now));
            ask();
        }
    }

    /** The messenger makes no call. */
    private static WriteLimits feishuLimits() {
        return FeishuMessenger.builder("cli_benchmark", "secret")
                .baseUrl(URI.create("http://127.0.0.1:1"))
                .build()
                .limits();
    }
}
