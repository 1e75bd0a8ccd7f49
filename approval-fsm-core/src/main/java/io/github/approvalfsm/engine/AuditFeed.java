package io.github.approvalfsm.engine;

import static io.github.approvalfsm.engine.EngineLog.LOG;

import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One listener's queue. Each run has a lane that one task drains at a time, which keeps its events in order and lets
 * other runs pass a lane that is blocked.
 *
 * <p>The events of accepted requests are never dropped. What bounds them is that the engine accepts no request while
 * the queue is full. Anybody can cause the other events without end, so those have a small allowance of their own.
 */
final class AuditFeed {
    static final long MOST_BYTES = 64 << 20;
    static final long MOST_DISPENSABLE_BYTES = 8 << 20;

    private static final int BYTES_PER_EVENT = 256;
    private static final int MOST_TASKS = 64;

    private record Entry(AuditEvent event, long bytes, boolean dispensable) {}

    private static final class Lane {
        final RunId run;
        final Queue<Entry> entries = new ArrayDeque<>(2);

        /** The thread that drains this lane, once one does. */
        @Nullable
        Thread thread;

        Lane(RunId run) {
            this.run = run;
        }
    }

    private final ApprovalListener listener;
    private final Executor executor;
    private final Telemetry telemetry;

    /** A lane stays here, even empty, until the call for its last event has returned. */
    private final Map<RunId, Lane> lanes = new HashMap<>();

    private final Map<RunId, List<AuditEvent>> setAside = new HashMap<>();
    private final Queue<Lane> unattended = new ArrayDeque<>();
    private CompletableFuture<Boolean> drained = new CompletableFuture<>();
    private long bytes;
    private long dispensableBytes;
    private int tasks;
    private int dropped;

    /** The thread that closes the engine. If a listener does, its own lane cannot drain before it returns. */
    private @Nullable Thread closer;

    AuditFeed(ApprovalListener listener, Executor executor, Telemetry telemetry) {
        this.listener = listener;
        this.executor = executor;
        this.telemetry = telemetry;
    }

    synchronized boolean isFull() {
        return bytes >= MOST_BYTES;
    }

    /** Called under the run's lock, which fixes the order. */
    synchronized void enqueue(RunId run, List<Effect> effects, boolean runWasOpen) {
        // Decided once for the step, so that a request which is turned away keeps both of its events or neither.
        boolean hasRoom = dispensableBytes < MOST_DISPENSABLE_BYTES;
        boolean full = isFull();
        boolean open = runWasOpen;
        for (Effect effect : effects) {
            if (effect instanceof Effect.Audit audit && (open || mayFollowTheEnd(audit.event()))) {
                AuditEvent event = audit.event();
                boolean dispensable = event instanceof AuditEvent.ClickRefused
                        || event instanceof AuditEvent.AnswerRefused
                        || event instanceof AuditEvent.StopRefused
                        || (full && !audit.essential());
                if (dispensable && !hasRoom) {
                    dropOrSetAside(event);
                } else {
                    Objects.requireNonNullElse(setAside.remove(run), List.<AuditEvent>of())
                            .forEach(earlier -> add(earlier, dispensable));
                    add(event, dispensable);
                }
                open &= !(event instanceof AuditEvent.RunEnded);
            }
        }
    }

    private static boolean mayFollowTheEnd(AuditEvent event) {
        return event instanceof AuditEvent.Reported
                || event instanceof AuditEvent.NotAsked
                || event instanceof AuditEvent.CardPosted
                || event instanceof AuditEvent.CardSettled
                || event instanceof AuditEvent.TaskCardPosted
                || event instanceof AuditEvent.TaskCardSettled;
    }

    /** A run's opening and its latest approvers are kept aside, since the trail of a later request needs them. */
    private void dropOrSetAside(AuditEvent event) {
        if (event instanceof AuditEvent.RunOpened || event instanceof AuditEvent.ApproversChanged) {
            List<AuditEvent> kept = setAside.computeIfAbsent(event.run(), run -> new ArrayList<>(2));
            dropped += kept.removeIf(AuditEvent.ApproversChanged.class::isInstance) ? 1 : 0;
            kept.add(event);
            return;
        }
        dropped++;
        if (event instanceof AuditEvent.RunEnded) {
            dropped += Objects.requireNonNullElse(setAside.remove(event.run()), List.of())
                    .size();
        }
    }

    private void add(AuditEvent event, boolean dispensable) {
        RunId run = event.run();
        Entry entry = new Entry(event, BYTES_PER_EVENT + textBytes(event), dispensable);
        Lane lane = lanes.get(run);
        if (lane == null) {
            lane = new Lane(run);
            lanes.put(run, lane);
            unattended.add(lane);
        }
        lane.entries.add(entry);
        count(entry, 1);
    }

    private void count(Entry entry, int sign) {
        if (entry.dispensable()) {
            dispensableBytes += sign * entry.bytes();
        } else {
            bytes += sign * entry.bytes();
        }
    }

    /** A character takes two bytes at most, and a request's two events share its text. */
    private static long textBytes(AuditEvent event) {
        if (event instanceof AuditEvent.Asked asked) {
            return PreparedRequest.lengthOf(asked.request());
        }
        if (event instanceof AuditEvent.QuestionAsked asked) {
            return PreparedRequest.lengthOf(asked.question());
        }
        if (event instanceof AuditEvent.QuestionEnded ended) {
            return PreparedRequest.lengthOf(ended.question());
        }
        if (event instanceof AuditEvent.NotAsked call) {
            return 2 * PreparedRequest.lengthOf(call.request());
        }
        return event instanceof AuditEvent.Ended ended ? PreparedRequest.lengthOf(ended.request()) : 0;
    }

    /** Called with no run's lock held. Starts a task for a lane that has none, and reports what was dropped. */
    void flush() {
        Lane lane;
        int lost;
        synchronized (this) {
            lane = tasks < MOST_TASKS ? unattended.poll() : null;
            tasks += lane == null ? 0 : 1;
            lost = dropped;
            dropped = 0;
        }
        if (lost > 0) {
            telemetry.auditEventsDropped(lost);
        }
        if (lane != null) {
            executor.execute(() -> drain(lane));
        }
    }

    private void drain(Lane first) {
        for (Lane lane = first; lane != null; lane = nextLane()) {
            for (AuditEvent event = next(lane); event != null; event = next(lane)) {
                try {
                    listener.onEvent(event);
                } catch (Throwable thrown) {
                    LOG.warn("{}: a listener threw", lane.run, Failures.withoutMessages(thrown));
                }
            }
        }
    }

    private synchronized @Nullable AuditEvent next(Lane lane) {
        lane.thread = Thread.currentThread();
        Entry entry = lane.entries.poll();
        if (entry == null) {
            lanes.remove(lane.run);
            noteIfDrained();
            return null;
        }
        count(entry, -1);
        return entry.event();
    }

    private synchronized @Nullable Lane nextLane() {
        Lane lane = unattended.poll();
        tasks -= lane == null ? 1 : 0;
        return lane;
    }

    /** Called once every run has ended. Returns a future that completes when the listener has had every event so far. */
    synchronized CompletableFuture<Boolean> drained() {
        closer = Thread.currentThread();
        drained = new CompletableFuture<>();
        noteIfDrained();
        return drained;
    }

    private void noteIfDrained() {
        if (closer != null && lanes.values().stream().allMatch(this::isClosers)) {
            drained.complete(true);
        }
    }

    private boolean isClosers(Lane lane) {
        return closer != null && closer.equals(lane.thread);
    }

    /** Gives up what the listener did not take in time. */
    void close() {
        int left = 0;
        synchronized (this) {
            for (Lane lane : lanes.values()) {
                if (!isClosers(lane)) {
                    left += lane.entries.size();
                    lane.entries.clear();
                }
            }
        }
        if (left > 0) {
            telemetry.auditEventsLeftAtClose(left);
        }
    }
}
