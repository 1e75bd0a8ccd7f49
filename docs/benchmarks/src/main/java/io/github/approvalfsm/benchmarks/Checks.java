package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Outcome;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Stops a measurement that did not do the work that it claims. */
final class Checks {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration POLL = Duration.ofMillis(20);

    private Checks() {}

    static void require(boolean condition, String expectation) {
        if (!condition) {
            throw new IllegalStateException("expected that " + expectation);
        }
    }

    static Outcome approved(CompletableFuture<Outcome> future) {
        require(future.isDone() && future.join().isApproved(), "the request is approved");
        return future.join();
    }

    static void await(BooleanSupplier condition, String expectation) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            require(System.nanoTime() - start < PATIENCE.toNanos(), expectation);
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    static void awaitRelease(Approvals approvals) {
        await(() -> approvals.stats().closingRuns() == 0, "every ended run is released");
    }
}
