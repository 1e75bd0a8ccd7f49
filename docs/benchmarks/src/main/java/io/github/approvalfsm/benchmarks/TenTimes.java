package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.Approvals;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Fills the engine to each default limit and to ten times that, under a heap cap, and compares the costs. */
final class TenTimes {
    static final int HEAP_GB = 6;

    /** One run's stack is too small to weigh or time. */
    private static final int RUNS_WITH_A_STACK = 50;

    @FunctionalInterface
    private interface Load {
        void fill(Approvals approvals, InstantMessenger messenger, int limit);
    }

    private record Cost(double nanos, double bytes) {}

    private TenTimes() {}

    static List<Row> measure(Effort effort) {
        return List.of(
                compare("ids in one run", effort.of(100_000), Approvals.Builder::maxIdsPerRun, Loads::finishedRequests),
                compare(
                        "pending in each of " + RUNS_WITH_A_STACK + " runs",
                        effort.of(1_000),
                        Approvals.Builder::maxPendingPerRun,
                        (approvals, messenger, limit) -> Loads.pendingRequests(approvals, RUNS_WITH_A_STACK, limit)),
                compare(
                        "open runs",
                        effort.of(100_000),
                        Approvals.Builder::maxOpenRuns,
                        (approvals, messenger, limit) -> Loads.openRuns(approvals, limit)));
    }

    private static Row compare(String what, int usual, ObjIntConsumer<Approvals.Builder> setting, Load load) {
        // Twice to warm up: a cold first size would flatter the ratio.
        cost(usual, setting, load);
        cost(usual, setting, load);
        Cost small = cost(usual, setting, load);
        Cost large = cost(10 * usual, setting, load);
        double time = large.nanos() / small.nanos();
        double heap = large.bytes() / small.bytes();
        return new Row(
                Row.text("%,d %s against %,d, in a %d GB heap", 10 * usual, what, usual, HEAP_GB),
                Row.text(
                        "%.1f times the time (%s), %.1f times the heap (%,.0f MB)",
                        time, Row.time(large.nanos()), heap, large.bytes() / 1e6));
    }

    private static Cost cost(int limit, ObjIntConsumer<Approvals.Builder> setting, Load load) {
        InstantMessenger messenger = new InstantMessenger();
        Approvals.Builder builder = messenger.unpausedEngine();
        setting.accept(builder, limit);
        try (Approvals approvals = builder.build()) {
            long empty = Heap.used();
            long start = System.nanoTime();
            load.fill(approvals, messenger, limit);
            long nanos = System.nanoTime() - start;
            return new Cost((double) nanos, (double) (Heap.used() - empty));
        }
    }
}
