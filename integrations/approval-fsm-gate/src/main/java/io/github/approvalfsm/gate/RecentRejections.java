package io.github.approvalfsm.gate;

import io.github.approvalfsm.ApprovalRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** The calls of each run that were rejected since its last other call began. A run's entry goes with the run. */
final class RecentRejections {
    private final Map<ApprovalRun, List<ToolCall>> byRun = new WeakHashMap<>();

    synchronized void add(ApprovalRun run, ToolCall call) {
        byRun.computeIfAbsent(run, key -> new ArrayList<>()).add(call);
    }

    /** Returns whether the call was just rejected. If not, it is another call, after which all may be asked again. */
    synchronized boolean isRepeat(ApprovalRun run, ToolCall call) {
        boolean repeat = byRun.getOrDefault(run, List.of()).stream().anyMatch(call::repeats);
        if (!repeat) {
            forget(run);
        }
        return repeat;
    }

    synchronized void forget(ApprovalRun run) {
        byRun.remove(run);
    }
}
