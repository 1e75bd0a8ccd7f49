package io.github.approvalfsm.benchmarks;

import java.time.Duration;

/** A trial does a tenth of the work, to show that the harness runs. */
record Effort(boolean trial) {
    int of(int full) {
        return trial ? full / 10 : full;
    }

    Duration of(Duration full) {
        return trial ? full.dividedBy(10) : full;
    }
}
