package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.Approvals;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** What runs and requests keep on the heap, with the default scheduler. */
final class Footprint {
    private static final int COUNT = 100_000;
    private static final int PEER_COUNT = 5_000;
    private static final int HISTOGRAM_LINES = 50;

    private Footprint() {}

    static List<Row> measure() {
        // Loading classes takes heap too, so a run and a histogram come first.
        InstantMessenger messenger = new InstantMessenger();
        try (Approvals warmUp = messenger.unpausedEngine().build()) {
            Loads.finishedRequests(warmUp, messenger, 1);
        }
        System.out.println("The heap at the start:\n" + Heap.histogram(HISTOGRAM_LINES / 10));
        List<Row> rows = new ArrayList<>(openRuns());
        rows.add(finishedRequests());
        rows.add(new Row(
                "Heap per started machine of a peer, with no request in it",
                Row.text("squirrel %s, Spring %s", retained(Peers.squirrel()), retained(Peers.spring()))));
        return rows;
    }

    private static List<Row> openRuns() {
        double hosts = retainedEach(COUNT, Loads.Input::of) - shallowInputs();
        try (Approvals approvals = new InstantMessenger().directEngine().build()) {
            long empty = Heap.used();
            Loads.openRuns(approvals, COUNT);
            double whole = (double) (Heap.used() - empty) / COUNT;
            System.out.println("The heap with " + COUNT + " runs open:\n" + Heap.histogram(HISTOGRAM_LINES));
            long afterFirst = endAll(approvals);
            Loads.openRuns(approvals, COUNT);
            long afterSecond = endAll(approvals);
            return List.of(
                    perRun("with the host's ids, texts and request", whole),
                    perRun("without those", whole - hosts),
                    left("Heap left after those runs end", afterFirst - empty),
                    left("Heap added by 100,000 more runs that end", afterSecond - afterFirst));
        }
    }

    /** The record that holds a run's inputs is the benchmark's own, and the engine never sees it. */
    private static double shallowInputs() {
        Loads.Input shared = Loads.Input.of(0);
        return retainedEach(
                COUNT, i -> new Loads.Input(shared.runKey(), shared.chat(), shared.approvers(), shared.request()));
    }

    private static long endAll(Approvals approvals) {
        for (int i = 0; i < COUNT; i++) {
            approvals.find(Sample.runKey(i)).orElseThrow().close();
        }
        Checks.awaitRelease(approvals);
        return Heap.used();
    }

    private static Row perRun(String counted, double bytes) {
        return new Row("Heap per open run with one pending request, at 100,000 runs, " + counted, Row.bytes(bytes));
    }

    private static Row left(String figure, long bytes) {
        return new Row(figure, Row.text("%.1f B per run", (double) bytes / COUNT));
    }

    private static Row finishedRequests() {
        InstantMessenger messenger = new InstantMessenger();
        try (Approvals approvals = messenger.unpausedEngine().build()) {
            long empty = Heap.used();
            Loads.finishedRequests(approvals, messenger, COUNT);
            double each = (double) (Heap.used() - empty) / COUNT;
            return new Row("Heap per long-finished request, with its id", Row.bytes(each));
        }
    }

    private static String retained(Supplier<?> machines) {
        return Row.bytes(retainedEach(PEER_COUNT, i -> machines.get()));
    }

    private static double retainedEach(int count, IntFunction<?> maker) {
        Object[] held = new Object[count];
        held[0] = maker.apply(0);
        long before = Heap.used();
        try {
            Arrays.setAll(held, maker);
            return (double) (Heap.used() - before) / count;
        } finally {
            Reference.reachabilityFence(held);
        }
    }
}
