package io.github.approvalfsm.benchmarks;

import java.util.stream.LongStream;

/** Measured durations, in nanoseconds. */
final class Latencies {
    private final long[] sorted;

    Latencies(LongStream nanos) {
        sorted = nanos.sorted().toArray();
    }

    int count() {
        return sorted.length;
    }

    /** The nearest-rank percentile. */
    long percentile(int percent) {
        return sorted[(int) Math.ceil(sorted.length * percent / 100.0) - 1];
    }

    @Override
    public String toString() {
        return Row.text(
                "p50 %s, p95 %s, p99 %s",
                Row.time((double) percentile(50)), Row.time((double) percentile(95)), Row.time((double)
                        percentile(99)));
    }
}
