package io.github.approvalfsm.testkit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** What the parts of one test share: its time, its threads, and the failures that no caller has seen yet. */
final class Stage {
    final VirtualClock clock = new VirtualClock();
    final Timeline timeline = new Timeline(clock);
    final SerialExecutor executor = new SerialExecutor(error -> report("A task on the engine's executor", error));
    final AuditTrail audit = new AuditTrail(timeline);
    final Bots bots;

    /** Calls that a fake has taken and not answered. */
    final AtomicInteger heldCalls = new AtomicInteger();

    /** Hooks that have started and not ended. */
    final AtomicInteger runningHooks = new AtomicInteger();

    /** Fakes that are down until the test says otherwise. */
    final AtomicInteger outages = new AtomicInteger();

    /** One for each scripted failure: those run out, so a wait can always afford their retries. */
    final AtomicInteger freeRetries = new AtomicInteger();

    private final Queue<AssertionError> unseen = new ConcurrentLinkedQueue<>();

    Stage(Supplier<Duration> patience) {
        bots = new Bots(executor, patience);
    }

    AssertionError failure(String message) {
        return new AssertionError(message + "\n" + timeline.render());
    }

    AssertionError failure(String who, Throwable cause) {
        return new AssertionError(who + " failed: " + cause + "\n" + timeline.render(), cause);
    }

    /** Keeps a failure from another thread for the next wait, or for the teardown. */
    void report(String who, Throwable error) {
        unseen.add(failure(who, error));
    }

    void throwReported() {
        throwAll(takeReported());
    }

    List<AssertionError> takeReported() {
        List<AssertionError> taken = new ArrayList<>();
        for (AssertionError next = unseen.poll(); next != null; next = unseen.poll()) {
            taken.add(next);
        }
        return taken;
    }

    static void throwAll(List<AssertionError> failures) {
        if (!failures.isEmpty()) {
            failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
            throw failures.get(0);
        }
    }
}
