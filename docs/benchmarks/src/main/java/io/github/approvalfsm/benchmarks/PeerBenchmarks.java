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
    private abstract static class Approval<M> {
        private final Event[] events = Event.values();

        abstract Stage fire(M machine, Event event);

        M approve(M machine) {
            for (Event event : events) {
                Checks.require(fire(machine, event) == event.to, "the peer makes the transition");
            }
            return machine;
        }
    }

    /** A peer whose machines hold their own state. */
    public abstract static class Stateful<M> extends Approval<M> {
        private final Supplier<M> machines;
        private final M reused;

        Stateful(Supplier<M> machines) {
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
    }

    @State(Scope.Thread)
    public static class Stateless4j extends Stateful<com.github.oxo42.stateless4j.StateMachine<Stage, Event>> {
        public Stateless4j() {
            super(Peers.stateless4j());
        }

        @Override
        Stage fire(com.github.oxo42.stateless4j.StateMachine<Stage, Event> machine, Event event) {
            machine.fire(event);
            return machine.getState();
        }
    }

    @State(Scope.Thread)
    public static class Cola extends Approval<com.alibaba.cola.statemachine.StateMachine<Stage, Event, String>> {
        private final com.alibaba.cola.statemachine.StateMachine<Stage, Event, String> shared = Peers.cola();

        @Benchmark
        public Object anyRun() {
            return approve(shared);
        }

        @Override
        Stage fire(com.alibaba.cola.statemachine.StateMachine<Stage, Event, String> machine, Event event) {
            return machine.fireEvent(event.from, event, "");
        }
    }

    @State(Scope.Thread)
    public static class Squirrel extends Stateful<Peers.Squirrel> {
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
    public static class Spring extends Stateful<StateMachine<Stage, Event>> {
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
