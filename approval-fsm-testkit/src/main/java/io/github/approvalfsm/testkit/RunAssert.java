package io.github.approvalfsm.testkit;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.testkit.time.Timeline;
import java.util.Optional;

/** Assertions on a run as it is now. */
public final class RunAssert extends TimelineAssert<RunAssert, ApprovalRun> {
    RunAssert(ApprovalRun actual, Timeline timeline) {
        super(actual, RunAssert.class, timeline);
    }

    /** Checks that the run is open. */
    public RunAssert isOpen() {
        return has("open", ApprovalRun::isOpen, true);
    }

    /** Checks that the run has ended. */
    public RunAssert isClosed() {
        return has("open", ApprovalRun::isOpen, false);
    }

    /** Checks which request is shown or resolving. */
    public RunAssert hasActive(String requestId) {
        return has("the active request", RunAssert::active, Optional.of(requestId));
    }

    /** Checks where a request stands. */
    public RunAssert hasState(String requestId, RequestState state) {
        return has("the state of \"" + requestId + "\"", run -> run.stateOf(requestId), Optional.of(state));
    }

    private static Optional<String> active(ApprovalRun run) {
        return run.snapshot().active().map(RunSnapshot.Pending::id);
    }
}
