package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostExecutorTest {
    private final List<Runnable> withHost = new ArrayList<>();
    private final List<Runnable> takenBack = new ArrayList<>();
    private final List<Runnable> timers = new ArrayList<>();

    /** Its timers cannot be cancelled, like those that are firing already. */
    private final Scheduler scheduler = new Scheduler() {
        @Override
        public Instant now() {
            return Instant.EPOCH;
        }

        @Override
        public long nanoTime() {
            return 0;
        }

        @Override
        public Timer schedule(Duration delay, Purpose purpose, Runnable task) {
            timers.add(task);
            return () -> {};
        }
    };

    @Test
    void onlyATaskThatTheHostHasNotStartedGoesToTheEnginesOwnThreads() {
        HostExecutor executor = new HostExecutor(withHost::add, takenBack::add, scheduler, false);
        List<String> ran = new ArrayList<>();
        executor.execute(() -> ran.add("started"));
        executor.execute(() -> ran.add("dropped"));

        withHost.get(0).run();
        timers.forEach(Runnable::run);

        assertThat(takenBack).hasSize(1);
        takenBack.get(0).run();
        assertThat(ran).containsExactly("started", "dropped");
    }
}
