package io.github.approvalfsm.testkit.time;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** What the parts of one test share: its time, its threads, and the failures that no caller has seen yet. */
public final class TestContext {
    public final VirtualClock clock = new VirtualClock();
    public final Timeline timeline = new Timeline(clock);
    public final SerialExecutor executor =
            new SerialExecutor(error -> report("A task on the engine's executor", error));
    public final AuditTrail audit = new AuditTrail(timeline);
    public final Bots bots;

    /** Calls that a fake has taken and not answered. */
    public final AtomicInteger heldCalls = new AtomicInteger();

    /** Hooks that have started and not ended. */
    public final AtomicInteger runningHooks = new AtomicInteger();

    /** Fakes that are down until the test says otherwise. */
    public final AtomicInteger outages = new AtomicInteger();

    /** One for each scripted failure: those run out, so a wait can always afford their retries. */
    public final AtomicInteger freeRetries = new AtomicInteger();

    private final Queue<AssertionError> unseen = new ConcurrentLinkedQueue<>();

    public TestContext(Supplier<Duration> patience) {
        bots = new Bots(executor, patience);
    }

    public AssertionError failure(String message) {
        return new AssertionError(message + "\n" + timeline.render());
    }

    public AssertionError failure(String who, Throwable cause) {
        return new AssertionError(who + " failed: " + cause + "\n" + timeline.render(), cause);
    }

    /** Keeps a failure from another thread for the next wait, or for the teardown. */
    public void report(String who, Throwable error) {
        unseen.add(failure(who, error));
    }

    public void throwReported() {
        throwAll(takeReported());
    }

    public List<AssertionError> takeReported() {
        List<AssertionError> taken = new ArrayList<>();
        for (AssertionError next = unseen.poll(); next != null; next = unseen.poll()) {
            taken.add(next);
        }
        return taken;
    }

    public static void throwAll(List<AssertionError> failures) {
        if (!failures.isEmpty()) {
            failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
            throw failures.get(0);
        }
    }
}
