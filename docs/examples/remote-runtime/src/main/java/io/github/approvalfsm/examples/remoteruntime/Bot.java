package io.github.approvalfsm.examples.remoteruntime;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.spi.AuditEvent;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Maps a runtime's events onto the engine. They may come twice, in any order and on any thread. The bot remembers
 * nothing: the engine knows the requests, and the runtime knows which runs are over.
 */
final class Bot implements AutoCloseable {
    /** Runs share these, so that a run that ends leaves no lock behind. */
    private final List<Object> locks = Stream.generate(Object::new).limit(256).toList();

    private final AgentRuntime runtime;
    private final Approvers approvers;
    private final BiConsumer<String, String> showStatus;
    private final Approvals approvals;

    /** {@code showStatus} gets a run's id and its new status line, on the engine's executor. */
    Bot(Approvals.Builder engine, AgentRuntime runtime, Approvers approvers, BiConsumer<String, String> showStatus) {
        this.runtime = runtime;
        this.approvers = approvers;
        this.showStatus = showStatus;
        approvals = engine.gateway(runtime).listener(this::drawStatus).build();
    }

    /** Clicks go to this engine. */
    Approvals approvals() {
        return approvals;
    }

    /**
     * Takes one event. Acknowledge it only once this has returned.
     *
     * @throws IllegalArgumentException if the event is malformed; it changed nothing
     * @throws IOException if the runtime could not be asked about a new run; deliver the event again
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The verdict travels by the gateway, so nobody waits on ask.
    void onEvent(String json) throws IOException, InterruptedException {
        RuntimeEvent event = RuntimeEvent.parse(json);
        switch (event.type()) {
            case "permission_requested" -> {
                ApprovalRequest request = event.request();
                findOrOpen(event.runId(), event.chat()).ifPresent(run -> run.ask(request));
            }
            case "permission_resolved" -> {
                String requestId = event.requestId();
                Decision decision = event.decision();
                findOrOpen(event.runId(), event.chat()).ifPresent(run -> run.decidedElsewhere(requestId, decision));
            }
            case "tool_finished" -> {
                String requestId = event.requestId();
                Execution execution = event.execution();
                findOrOpen(event.runId(), event.chat()).ifPresent(run -> report(run, requestId, execution));
            }
            case "run_ended" -> end(event.runId());
            default -> {
                // A runtime has many other events, and none of them concerns approvals.
            }
        }
    }

    /** A result proves that the runtime allowed the call, and may overtake the reply or the event that says so. */
    private static void report(ApprovalRun run, String requestId, Execution execution) {
        run.decidedElsewhere(requestId, Decision.ALLOW_ONCE);
        run.report(requestId, execution);
    }

    /** The engine forgets an ended run, so only the runtime can tell a run's first event from a late one. */
    private Optional<ApprovalRun> findOrOpen(String runId, String chat) throws IOException, InterruptedException {
        synchronized (lockOf(runId)) {
            Optional<ApprovalRun> open = approvals.find(runId);
            if (open.isPresent() || !runtime.isRunning(runId)) {
                return open;
            }
            return Optional.of(approvals.open(runId, chat, approvers));
        }
    }

    /** Under the lock, or it could slip in between the runtime's "running" and the open, and close nothing. */
    private void end(String runId) {
        synchronized (lockOf(runId)) {
            approvals.find(runId).ifPresent(run -> run.close("the runtime ended the run"));
        }
    }

    private Object lockOf(String runId) {
        return locks.get(Math.floorMod(runId.hashCode(), locks.size()));
    }

    /** An event only says that it is time to draw. The snapshot says what, so a slow listener never draws old news. */
    private void drawStatus(AuditEvent event) {
        String runId = event.run().key();
        if (event instanceof AuditEvent.RunEnded) {
            showStatus.accept(runId, StatusLine.ENDED);
        } else {
            approvals.find(runId).ifPresent(run -> showStatus.accept(runId, StatusLine.of(run.snapshot())));
        }
    }

    @Override
    public void close() {
        approvals.close();
    }
}
