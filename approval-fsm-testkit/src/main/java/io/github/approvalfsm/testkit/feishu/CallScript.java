package io.github.approvalfsm.testkit.feishu;

import io.github.approvalfsm.testkit.FeishuCall;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a test arranged for the coming calls, and the tally of past ones. */
public final class CallScript {
    private static final int REFUSALS_KEPT = 100;

    private record Step(@Nullable HeldCall hold, @Nullable ApiReply fault) {}

    private final Map<FeishuCall, Deque<Step>> steps = new EnumMap<>(FeishuCall.class);
    private final Map<FeishuCall, Integer> calls = new EnumMap<>(FeishuCall.class);
    private final Deque<String> refusals = new ArrayDeque<>();
    private final Duration patience;

    public CallScript(Duration patience) {
        this.patience = patience;
    }

    public synchronized void failNext(FeishuCall call, ApiReply fault) {
        stepsOf(call).add(new Step(null, fault));
    }

    public synchronized HeldCall holdNext(FeishuCall call) {
        HeldCall hold = new HeldCall(call, this, patience);
        stepsOf(call).add(new Step(hold, null));
        return hold;
    }

    /** Counts the call, sits out its hold if it has one, and gives its fault if it has one. */
    Optional<ApiReply> arrive(FeishuCall call) throws InterruptedException {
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

    synchronized void refused(FeishuCall call, ApiException refusal) {
        if (refusals.size() == REFUSALS_KEPT) {
            refusals.removeFirst();
        }
        refusals.add(call + " " + refusal.getMessage());
    }

    public synchronized int calls(FeishuCall call) {
        return calls.getOrDefault(call, 0);
    }

    public synchronized List<String> refusals() {
        return List.copyOf(refusals);
    }

    synchronized String describe() {
        return "Calls: " + calls + (refusals.isEmpty() ? "" : "\nRefused:\n  " + String.join("\n  ", refusals));
    }

    private Deque<Step> stepsOf(FeishuCall call) {
        return steps.computeIfAbsent(call, unused -> new ArrayDeque<>());
    }
}
