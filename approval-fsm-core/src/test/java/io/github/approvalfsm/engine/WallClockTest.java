package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The engine reads the wall clock for each event, since a suspend or a correction moves no other clock. */
class WallClockTest {
    private final Suspended clock = new Suspended();
    private final List<AuditEvent> trail = new ArrayList<>();

    @AutoClose
    private final Approvals approvals = Approvals.builder(new ScriptedMessenger())
            .scheduler(clock)
            .executor(Runnable::run)
            .listener(trail::add)
            .build();

    private final ApprovalRun run = approvals.open("run", "chat", Approvers.of("alice"));

    @Test
    void theFirstEventAfterASuspendExpiresWhatIsOverdue() {
        CompletableFuture<Outcome> overdue = ask("1");
        clock.wall = clock.wall.plus(Duration.ofHours(1));
        CompletableFuture<Outcome> fresh = ask("2");

        assertThat(overdue).isCompletedWithValueMatching(outcome -> outcome.kind() == Outcome.Kind.EXPIRED);
        assertThat(fresh).isNotDone();
    }

    @Test
    void theTrailFollowsAClockThatWasSetBack() {
        Instant before = clock.wall;
        ask("1");
        clock.wall = before.minus(Duration.ofHours(1));
        ask("2");

        assertThat(trail)
                .filteredOn(AuditEvent.Asked.class::isInstance)
                .extracting(AuditEvent::at)
                .containsExactly(before, clock.wall);
    }

    private CompletableFuture<Outcome> ask(String id) {
        return run.ask(ApprovalRequest.builder("bash").id(id).target("ls").build());
    }

    /** Its monotonic clock stands still, so no timer comes due. */
    private static final class Suspended implements Scheduler {
        Instant wall = Instant.parse("2030-01-01T00:00:00Z");

        @Override
        public Instant now() {
            return wall;
        }

        @Override
        public long nanoTime() {
            return 0;
        }

        @Override
        public Timer schedule(Duration delay, Purpose purpose, Runnable task) {
            return () -> {};
        }

        @Override
        public void await(CompletableFuture<?> done, Duration limit) {}
    }
}
