package io.github.approvalfsm.testkit;

import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.testkit.time.TestContext;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * A test's code inside the fake messenger's updates. It runs on the engine's executor with no lock held, so it may
 * call the engine. What it throws leaves the write alone, and fails the test at the next wait or at teardown.
 */
public final class Hook {
    private final TestContext context;
    private final String name;
    private final Consumer<CardView> action;
    private final AtomicBoolean active = new AtomicBoolean(true);
    private volatile boolean once;

    Hook(TestContext context, String name, Consumer<CardView> action) {
        this.context = context;
        this.name = name;
        this.action = Objects.requireNonNull(action, "action is null");
    }

    /**
     * Limits the hook to the next update of its kind; if none comes, the test fails, unless the hook is
     * {@link #remove removed}. By default it runs for each.
     */
    public void once() {
        once = true;
    }

    /** Stops the hook. */
    public void remove() {
        active.set(false);
    }

    /** Returns the hook's name if it was meant for one update, and none came. */
    Optional<String> unmet() {
        return once && active.get() ? Optional.of("messenger." + name + "(...).once()") : Optional.empty();
    }

    void runIfNamed(String point, CardView view) {
        if (name.equals(point) && (once ? active.getAndSet(false) : active.get())) {
            context.runningHooks.incrementAndGet();
            try {
                action.accept(view);
            } catch (RuntimeException | Error e) {
                context.report("The hook " + name, e);
            } finally {
                context.runningHooks.decrementAndGet();
            }
        }
    }
}
