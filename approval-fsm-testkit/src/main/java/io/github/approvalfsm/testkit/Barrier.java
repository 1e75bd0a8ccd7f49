package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Waits;
import org.jspecify.annotations.Nullable;

/**
 * Holds one call of a fake before it takes effect; later calls pass. It holds the call's future, not a thread. A
 * barrier that no call enters fails the test, because the race that it was set for did not happen.
 */
public final class Barrier implements AutoCloseable {
    private final TestContext context;
    private final Waits waits;
    private final String name;
    private @Nullable Runnable heldCall;
    private boolean entered;
    private boolean open;

    Barrier(TestContext context, Waits waits, String name) {
        this.context = context;
        this.waits = waits;
        this.name = name;
    }

    /** Moves virtual time until a call has entered. */
    public void awaitEntered() {
        try {
            waits.awaitUntil("a call to enter " + name, this::isEntered);
        } catch (AssertionError e) {
            cancel();
            throw e;
        }
    }

    /** Returns whether a call has entered, even if it has been released since. */
    public synchronized boolean isEntered() {
        return entered;
    }

    /**
     * Lets the held call go on, into whatever fault is scripted by now. Releasing twice does nothing.
     *
     * @throws AssertionError if no call has entered
     */
    public void release() {
        if (lift()) {
            throw context.failure("No call entered " + name + ". Call awaitEntered() before releasing it.");
        }
    }

    /** The same as {@link #release}, but content if no call has entered. */
    public void cancel() {
        var unused = lift();
    }

    /** The same as {@link #release}. */
    @Override
    public void close() {
        release();
    }

    String name() {
        return name;
    }

    synchronized boolean isArmed() {
        return !entered && !open;
    }

    /** Returns false if the barrier is used up. */
    synchronized boolean hold(Runnable call) {
        if (!isArmed()) {
            return false;
        }
        entered = true;
        heldCall = call;
        context.heldCalls.incrementAndGet();
        context.timeline.add("barrier", name + " holds the call");
        return true;
    }

    /** Returns whether the barrier was still waiting for its call. */
    private boolean lift() {
        Runnable call;
        synchronized (this) {
            boolean wasArmed = isArmed();
            open = true;
            call = heldCall;
            heldCall = null;
            if (call == null) {
                return wasArmed;
            }
        }
        context.timeline.add("barrier", name + " is released");
        context.heldCalls.decrementAndGet();
        context.executor.execute(call);
        return false;
    }
}
