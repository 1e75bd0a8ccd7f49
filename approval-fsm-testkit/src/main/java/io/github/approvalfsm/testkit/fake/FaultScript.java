package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Waits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a test has told one fake to do to its coming calls.
 *
 * @param <F> the fake's kind of fault
 */
public final class FaultScript<F> {
    private final TestContext context;
    private final Waits waits;
    private final Deque<Step<F>> steps = new ArrayDeque<>();
    private final List<CallBarrier> barriers = new ArrayList<>();
    private @Nullable F outage;

    private record Step<F>(String name, F fault) {}

    public FaultScript(TestContext context, Waits waits) {
        this.context = context;
        this.waits = waits;
    }

    public synchronized void add(String name, F fault) {
        steps.add(new Step<>(name, fault));
    }

    /** Gives every call without a fault of its own this one; null ends that. */
    public synchronized void setOutage(@Nullable F fault) {
        context.outages.addAndGet((fault == null ? 0 : 1) - (outage == null ? 0 : 1));
        outage = fault;
    }

    public synchronized Optional<F> nextFault() {
        Step<F> step = steps.poll();
        if (step == null) {
            return Optional.ofNullable(outage);
        }
        context.freeRetries.incrementAndGet();
        return Optional.of(step.fault());
    }

    public synchronized Barrier block(String name) {
        CallBarrier barrier = new CallBarrier(context, waits, name);
        barriers.add(barrier);
        return barrier;
    }

    /** Runs {@code call} now, or when the oldest waiting barrier of that name is released. */
    public void pass(String barrierName, Runnable call) {
        if (barriers().stream().noneMatch(barrier -> barrier.name().equals(barrierName) && barrier.hold(call))) {
            call.run();
        }
    }

    /** Ends every fault and barrier, and returns the names of those that no call met. */
    public List<String> clear() {
        List<String> unused = new ArrayList<>();
        synchronized (this) {
            steps.forEach(step -> unused.add(step.name()));
            barriers.stream().filter(CallBarrier::isArmed).forEach(barrier -> {
                unused.add(barrier.name());
                barrier.cancel();
            });
            steps.clear();
            setOutage(null);
        }
        barriers().forEach(CallBarrier::cancel);
        return unused;
    }

    private synchronized List<CallBarrier> barriers() {
        return List.copyOf(barriers);
    }
}
