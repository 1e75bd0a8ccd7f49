package io.github.approvalfsm.gatesuite;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** The turns of a scripted model. When none is left, the model answers with the results that it got, one a line. */
public final class Script {
    /** One call of a tool, with its arguments as a model would write them. */
    public record Call(String tool, String arguments) {}

    private final Queue<List<Call>> turns = new ConcurrentLinkedQueue<>();

    /** Adds a turn that calls {@code tool} once for each of {@code arguments}. */
    public Script calls(String tool, String... arguments) {
        turns.add(Stream.of(arguments).map(json -> new Call(tool, json)).toList());
        return this;
    }

    /** Takes the next turn's calls; none if it is time to answer. */
    public List<Call> next() {
        List<Call> turn = turns.poll();
        return turn == null ? List.of() : turn;
    }

    public int turnsLeft() {
        return turns.size();
    }
}
