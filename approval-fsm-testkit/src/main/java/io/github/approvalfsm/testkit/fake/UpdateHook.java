package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.testkit.Hook;
import io.github.approvalfsm.testkit.time.TestContext;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A hook, with the side that the fake messenger uses to run it. */
final class UpdateHook implements Hook {
    private final TestContext context;
    private final String name;
    private final Consumer<CardView> action;
    private final AtomicBoolean active = new AtomicBoolean(true);
    private volatile boolean once;

    UpdateHook(TestContext context, String name, Consumer<CardView> action) {
        this.context = context;
        this.name = name;
        this.action = Objects.requireNonNull(action, "action is null");
    }

    @Override
    public void once() {
        once = true;
    }

    @Override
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
