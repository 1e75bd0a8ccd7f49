package io.github.approvalfsm.engine;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Lincheck explores interleavings of the public calls, and demands that each gives results which some order of the
 * same calls would give. Time stands still, and effects are never performed, so only the locks and indexes can race.
 */
@Tag("lincheck")
@Param(name = "id", gen = IntGen.class, conf = "1:3")
public final class LinearizabilityTest {
    private static final Operator ALICE = Operator.of("alice");
    private static final Pattern PARTS = Pattern.compile("approvalfsm\\.(text|machine\\.(requests|card|outbox))\\.");

    private final Approvals approvals;
    private final ApprovalRun run;
    private final String ticket;
    private boolean setUp;

    public LinearizabilityTest() {
        ScriptedMessenger messenger = new ScriptedMessenger();
        approvals = Approvals.builder(messenger)
                .scheduler(new StoppedClock())
                .executor(task -> {
                    if (!setUp) {
                        task.run();
                    }
                })
                .build();
        run = approvals.open("key", "chat", Approvers.of("alice"));
        ask(1);
        ticket = messenger.cards.get("chat").ticket().orElseThrow();
        setUp = true;
    }

    @Operation
    public String ask(@Param(name = "id") int id) {
        Outcome atOnce =
                run.ask(ApprovalRequest.builder("bash").id("r" + id).build()).getNow(null);
        return atOnce == null ? "pending" : atOnce.kind().name();
    }

    @Operation
    public String click(boolean allow) {
        return approvals
                .click(Click.of(ticket, "chat", ALICE, allow ? Decision.ALLOW_ONCE : Decision.REJECT))
                .toString();
    }

    @Operation
    public boolean cancel(@Param(name = "id") int id) {
        return run.cancel("r" + id);
    }

    @Operation
    public void close() {
        run.close();
    }

    @Operation
    public boolean reopen() {
        return tryOpen(approvals, "key");
    }

    @Operation
    public String stateOf(@Param(name = "id") int id) {
        return run.stateOf("r" + id).toString();
    }

    @Test
    void askClickCancelCloseAndReopenAreLinearizable() {
        twoThreadsOfTwoCalls()
                .actorsAfter(2)
                .iterations(Integer.getInteger("lincheck.scenarios", 25))
                .invocationsPerIteration(Integer.getInteger("lincheck.interleavings", 60))
                .check(LinearizabilityTest.class);
    }

    @Test
    void racingOpensShareNeitherAKeyNorTheLastPlace() {
        twoThreadsOfTwoCalls()
                .actorsAfter(0)
                .iterations(3)
                .invocationsPerIteration(100)
                .check(Opening.class);
    }

    /**
     * Threads switch between the machine's calls of its parts, and not inside them. That is enough to notice a missing
     * lock, and following every field of the parts would take hours.
     */
    private static ModelCheckingOptions twoThreadsOfTwoCalls() {
        return new ModelCheckingOptions()
                .addGuarantee(forClasses(PARTS.asPredicate()::test).allMethods().ignore())
                .threads(2)
                .actorsBefore(0)
                .actorsPerThread(2);
    }

    /** Apart, because among all the calls above two opens of a free key seldom meet. */
    public static final class Opening {
        private final Approvals approvals = Approvals.builder(new ScriptedMessenger())
                .scheduler(new StoppedClock())
                .maxOpenRuns(1)
                .build();

        @Operation
        public boolean open(boolean firstKey) {
            return tryOpen(approvals, firstKey ? "first" : "second");
        }
    }

    private static boolean tryOpen(Approvals approvals, String key) {
        try {
            return approvals.open(key, "chat", Approvers.of("alice")).isOpen();
        } catch (IllegalStateException refused) {
            return false;
        }
    }

    private static final class StoppedClock implements Scheduler {
        @Override
        public Instant now() {
            return Instant.EPOCH;
        }

        @Override
        public long nanoTime() {
            return 0;
        }

        @Override
        public long jitterSeed() {
            return 0;
        }

        @Override
        public Timer schedule(Duration delay, Purpose purpose, Runnable task) {
            return () -> {};
        }
    }
}
