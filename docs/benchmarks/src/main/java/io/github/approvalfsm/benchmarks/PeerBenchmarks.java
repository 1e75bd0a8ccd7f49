package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.benchmarks.Peers.Event;
import io.github.approvalfsm.benchmarks.Peers.Stage;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.springframework.messaging.support.MessageBuilder;
import org.springframework.statemachine.StateMachine;
import reactor.core.publisher.Mono;

/** One approval in each peer: on a new machine from a table that is built once, and on a machine that is reused. */
public final class PeerBenchmarks {
    private PeerBenchmarks() {}

    /** Each benchmark has a JVM to itself, so the compiler sees one peer here and inlines it. */
    public abstract static class Approval<M> {
        private final Event[] events = Event.values();
        private final Supplier<M> machines;
        private final M reused;

        Approval(Supplier<M> machines) {
            this.machines = machines;
            reused = machines.get();
        }

        @Benchmark
        public Object freshRun() {
            return approve(machines.get());
        }

        @Benchmark
        public Object openRun() {
            return approve(reused);
        }

        abstract Stage fire(M machine, Event event);

        private M approve(M machine) {
            for (Event event : events) {
                Checks.require(fire(machine, event) == event.to, "the peer makes the transition");
            }
            return machine;
        }
    }

    @State(Scope.Thread)
    public static class Squirrel extends Approval<Peers.Squirrel> {
        public Squirrel() {
            super(Peers.squirrel());
        }

        @Override
        Stage fire(Peers.Squirrel machine, Event event) {
            machine.fire(event);
            return machine.getCurrentState();
        }
    }

    @State(Scope.Thread)
    public static class Spring extends Approval<StateMachine<Stage, Event>> {
        public Spring() {
            super(Peers.spring());
        }

        @Override
        Stage fire(StateMachine<Stage, Event> machine, Event event) {
            machine.sendEvent(Mono.just(MessageBuilder.withPayload(event).build()))
                    .blockLast();
            return machine.getState().getId();
        }
    }
}
