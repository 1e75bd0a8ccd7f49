package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Outcome;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One approval at two sizes. These use the default scheduler, since its queue of timers is part of what grows. */
public final class ScalingBenchmarks {
    private ScalingBenchmarks() {}

    /** One run with a deep stack. */
    @State(Scope.Thread)
    public static class Pending {
        private static final int IDS_PER_RUN = 100_000;

        @Param({"10", "1000"})
        public int size;

        private final InstantMessenger messenger = new InstantMessenger();
        final Approvals approvals = messenger.unpausedEngine().build();
        private final Deque<CompletableFuture<Outcome>> stack = new ArrayDeque<>();
        private ApprovalRun run = open();
        private int asked;

        /** Asks one more, and allows the active one, so that the newest becomes active. */
        @Benchmark
        public Outcome askAndApprove() {
            if (asked == IDS_PER_RUN) {
                run.close();
                run = open();
                stack.clear();
                asked = 0;
            }
            while (stack.size() < size) {
                stack.addLast(run.ask(Sample.request(asked++)));
            }
            approvals.click(messenger.allow());
            Outcome outcome = Checks.approved(stack.removeFirst());
            stack.addFirst(stack.removeLast());
            return outcome;
        }

        private ApprovalRun open() {
            return approvals.open(Sample.runKey(0), Sample.CHAT, Sample.APPROVERS);
        }

        @TearDown
        public void close() {
            approvals.close();
        }
    }

    /** Many runs, each with one request on its card. */
    @State(Scope.Thread)
    public static class Runs {
        private record Shown(ApprovalRun run, CompletableFuture<Outcome> outcome, Click allow) {}

        @Param({"1000", "100000"})
        public int size;

        private final InstantMessenger messenger = new InstantMessenger();
        final Approvals approvals = messenger.unpausedEngine().build();
        private final Deque<Shown> shown = new ArrayDeque<>();
        private long opened;

        @Setup
        public void fill() {
            while (shown.size() < size - 1) {
                shown.addLast(openAndAsk());
            }
        }

        /** The other runs stand idle. */
        @Benchmark
        public Outcome approveNewest() {
            return approveAndClose(openAndAsk());
        }

        /** Every run takes its turn, so its objects have left the cache and may have been copied by the collector. */
        @Benchmark
        public Outcome approveOldest() {
            shown.addLast(openAndAsk());
            return approveAndClose(shown.removeFirst());
        }

        private Shown openAndAsk() {
            ApprovalRun run = approvals.open(Sample.runKey(++opened), Sample.CHAT, Sample.APPROVERS);
            return new Shown(run, run.ask(Sample.request(opened)), messenger.allow());
        }

        private Outcome approveAndClose(Shown card) {
            approvals.click(card.allow());
            Outcome outcome = Checks.approved(card.outcome());
            card.run().close();
            return outcome;
        }

        @TearDown
        public void close() {
            approvals.close();
        }
    }
}
