package io.github.approvalfsm.benchmarks;

import java.util.EnumSet;
import java.util.function.Supplier;
import org.springframework.statemachine.StateMachine;
import org.springframework.statemachine.config.StateMachineBuilder;
import org.springframework.statemachine.config.StateMachineFactory;
import org.squirrelframework.foundation.fsm.StateMachineBuilderFactory;
import org.squirrelframework.foundation.fsm.impl.AbstractStateMachine;

/** The four bare transitions of one approval, in each general state machine. The last leads back to the start. */
final class Peers {
    enum Stage {
        QUEUED,
        SHOWN,
        RESOLVING,
        APPROVED
    }

    enum Event {
        SHOW(Stage.QUEUED, Stage.SHOWN),
        CLICK(Stage.SHOWN, Stage.RESOLVING),
        CONFIRM(Stage.RESOLVING, Stage.APPROVED),
        ARCHIVE(Stage.APPROVED, Stage.QUEUED);

        final Stage from;
        final Stage to;

        Event(Stage from, Stage to) {
            this.from = from;
            this.to = to;
        }
    }

    private Peers() {}

    static Supplier<Squirrel> squirrel() {
        var builder = StateMachineBuilderFactory.create(Squirrel.class, Stage.class, Event.class, Void.class);
        for (Event event : Event.values()) {
            builder.externalTransition().from(event.from).to(event.to).on(event);
        }
        return () -> {
            Squirrel machine = builder.newStateMachine(Stage.QUEUED);
            machine.start();
            return machine;
        };
    }

    static Supplier<StateMachine<Stage, Event>> spring() {
        StateMachineBuilder.Builder<Stage, Event> builder = StateMachineBuilder.builder();
        try {
            builder.configureStates().withStates().initial(Stage.QUEUED).states(EnumSet.allOf(Stage.class));
            for (Event event : Event.values()) {
                builder.configureTransitions()
                        .withExternal()
                        .source(event.from)
                        .target(event.to)
                        .event(event);
            }
        } catch (Exception e) {
            throw new IllegalStateException("Spring refused the table", e);
        }
        StateMachineFactory<Stage, Event> factory = builder.createFactory();
        return () -> {
            StateMachine<Stage, Event> machine = factory.getStateMachine();
            machine.startReactively().block();
            return machine;
        };
    }

    /** squirrel-foundation needs a class for each kind of machine. */
    public static class Squirrel extends AbstractStateMachine<Squirrel, Stage, Event, Void> {}
}
