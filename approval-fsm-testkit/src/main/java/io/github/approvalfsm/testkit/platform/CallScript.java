package io.github.approvalfsm.testkit.platform;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a test arranged for the coming calls, and the tally of past ones. {@code K} is the kind of a call. */
public final class CallScript<K extends Enum<K>> {
    private static final int REFUSALS_KEPT = 100;

    private record Step(@Nullable HeldCall hold, @Nullable ApiReply fault) {}

    private final Map<K, Deque<Step>> steps = new TreeMap<>();
    private final Map<K, Integer> calls = new TreeMap<>();
    private final Deque<String> refusals = new ArrayDeque<>();
    private final Duration patience;

    public CallScript(Duration patience) {
        this.patience = patience;
    }

    public synchronized void failNext(K call, ApiReply fault) {
        stepsOf(call).add(new Step(null, fault));
    }

    public synchronized HeldCall holdNext(K call) {
        HeldCall hold = new HeldCall(call.name(), this, patience);
        stepsOf(call).add(new Step(hold, null));
        return hold;
    }

    /** Counts the call, sits out its hold if it has one, and gives its fault if it has one. */
    Optional<ApiReply> arrive(K call) throws InterruptedException {
        Step step;
        synchronized (this) {
            calls.merge(call, 1, Integer::sum);
            step = stepsOf(call).poll();
        }
        if (step != null && step.hold() != null) {
            step.hold().enter();
        }
        return Optional.ofNullable(step).map(Step::fault);
    }

    synchronized void refused(K call, Refusal refusal) {
        if (refusals.size() == REFUSALS_KEPT) {
            refusals.removeFirst();
        }
        refusals.add(call + " " + refusal.getMessage());
    }

    public synchronized int calls(K call) {
        return calls.getOrDefault(call, 0);
    }

    public synchronized List<String> refusals() {
        return List.copyOf(refusals);
    }

    public synchronized String describe() {
        return "Calls: " + calls + (refusals.isEmpty() ? "" : "\nRefused:\n  " + String.join("\n  ", refusals));
    }

    private Deque<Step> stepsOf(K call) {
        return steps.computeIfAbsent(call, unused -> new ArrayDeque<>());
    }
}
