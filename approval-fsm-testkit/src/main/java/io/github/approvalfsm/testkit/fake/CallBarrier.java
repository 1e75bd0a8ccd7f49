package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Waits;
import org.jspecify.annotations.Nullable;

/** A barrier, with the side that the fakes use: it takes one call and keeps it until it is released. */
final class CallBarrier implements Barrier {
    private final TestContext context;
    private final Waits waits;
    private final String name;
    private @Nullable Runnable heldCall;
    private boolean entered;
    private boolean open;

    CallBarrier(TestContext context, Waits waits, String name) {
        this.context = context;
        this.waits = waits;
        this.name = name;
    }

    @Override
    public void awaitEntered() {
        try {
            waits.awaitUntil("a call to enter " + name, this::isEntered);
        } catch (AssertionError e) {
            cancel();
            throw e;
        }
    }

    @Override
    public synchronized boolean isEntered() {
        return entered;
    }

    @Override
    public void release() {
        if (lift()) {
            throw context.failure("No call entered " + name + ". Call awaitEntered() before releasing it.");
        }
    }

    @Override
    public void cancel() {
        var unused = lift();
    }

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
