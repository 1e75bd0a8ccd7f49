package io.github.approvalfsm;

import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One listener's queue (T4). Each run has a lane that one task drains at a time, which keeps its events in order and
 * lets other runs pass a lane that is blocked. Events and tasks are both bounded, so a listener that hangs for every
 * run can use up neither the heap nor the executor.
 */
final class AuditFeed {
    private static final Logger LOG = LoggerFactory.getLogger(Approvals.class);
    private static final int MOST_PER_RUN = 10_000;
    private static final int MOST_IN_ALL = 100_000;
    private static final int MOST_TASKS = 64;

    private final ApprovalListener listener;
    private final Executor executor;
    private final Telemetry telemetry;

    /** A lane stays here, even empty, until the call for its last event has returned. */
    private final Map<RunId, Queue<AuditEvent>> lanes = new HashMap<>();

    private final Queue<RunId> unattended = new ArrayDeque<>();
    private int queued;
    private int tasks;
    private int dropped;

    AuditFeed(ApprovalListener listener, Executor executor, Telemetry telemetry) {
        this.listener = listener;
        this.executor = executor;
        this.telemetry = telemetry;
    }

    /** Called under the run's lock, which fixes the order. Nothing follows the run's end. */
    synchronized void enqueue(RunId run, List<Effect> effects) {
        for (Effect effect : effects) {
            if (effect instanceof Effect.Audit audit) {
                enqueue(run, audit.event());
                if (audit.event() instanceof AuditEvent.RunEnded) {
                    return;
                }
            }
        }
    }

    private void enqueue(RunId run, AuditEvent event) {
        Queue<AuditEvent> lane = lanes.get(run);
        // A host cleans up on the run's end, so a full lane still takes that.
        boolean laneFull = lane != null && lane.size() >= MOST_PER_RUN && !(event instanceof AuditEvent.RunEnded);
        if (laneFull || queued >= MOST_IN_ALL) {
            dropped++;
            return;
        }
        if (lane == null) {
            lane = new ArrayDeque<>();
            lanes.put(run, lane);
            unattended.add(run);
        }
        lane.add(event);
        queued++;
    }

    /** Called with no run's lock held. Starts a task for a lane that has none, and reports what was dropped. */
    void flush() {
        RunId run;
        int lost;
        synchronized (this) {
            run = tasks < MOST_TASKS ? unattended.poll() : null;
            tasks += run == null ? 0 : 1;
            lost = dropped;
            dropped = 0;
        }
        if (lost > 0) {
            telemetry.auditEventsDropped(lost);
        }
        if (run != null) {
            executor.execute(() -> drain(run));
        }
    }

    private void drain(RunId first) {
        for (AuditEvent event = next(first); event != null; event = next(event.run())) {
            try {
                listener.onEvent(event);
            } catch (Throwable thrown) {
                LOG.warn("{}: a listener threw {}", event.run(), Telemetry.withoutMessage(thrown));
            }
        }
    }

    /** Returns the lane's next event, or else the first of a lane without a task. Null ends the calling task. */
    private synchronized @Nullable AuditEvent next(RunId current) {
        for (RunId run = current; run != null; run = unattended.poll()) {
            AuditEvent event = Objects.requireNonNull(lanes.get(run)).poll();
            if (event != null) {
                queued--;
                return event;
            }
            lanes.remove(run);
        }
        tasks--;
        return null;
    }
}
