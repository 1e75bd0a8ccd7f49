package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One approval through the public API, with default timings, on virtual time. */
@State(Scope.Thread)
public class EngineBenchmark {
    final InstantMessenger messenger = new InstantMessenger();
    private final OneTimer time = new OneTimer();
    final Approvals approvals = messenger.directEngine().scheduler(time).build();

    private final List<ApprovalRequest> requests = Sample.requestsOfOneRun();
    private final String runKey = Sample.runKey(0);
    private @Nullable ApprovalRun open;
    private int asked;

    @Benchmark
    public Outcome freshRun() {
        ApprovalRun run = approvals.open(runKey, Sample.CHAT, Sample.APPROVERS);
        Outcome outcome = approve(run);
        run.close();
        time.runUntilIdle();
        return outcome;
    }

    @Benchmark
    public Outcome openRun() {
        if (open == null) {
            open = approvals.open(runKey, Sample.CHAT, Sample.APPROVERS);
        }
        Outcome outcome = approve(open);
        if (asked == 0) {
            open.close();
            open = null;
        }
        time.runUntilIdle();
        return outcome;
    }

    private Outcome approve(ApprovalRun run) {
        CompletableFuture<Outcome> outcome = run.ask(requests.get(asked));
        asked = (asked + 1) % requests.size();
        approvals.click(messenger.allow());
        return Checks.approved(outcome);
    }
}
