package io.github.approvalfsm.testkit.platform;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Keeps one API call waiting until the test lets it go. */
public final class HeldCall {
    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);
    private final String call;
    private final CallScript<?> script;
    private final Duration patience;

    HeldCall(String call, CallScript<?> script, Duration patience) {
        this.call = call;
        this.script = script;
        this.patience = patience;
    }

    public void awaitEntered() {
        try {
            if (!entered.await(patience.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new AssertionError(
                        "No " + call + " call came in " + patience.toMillis() + " ms.\n" + script.describe());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while waiting for a " + call + " call", e);
        }
    }

    public void close() {
        released.countDown();
    }

    void enter() throws InterruptedException {
        entered.countDown();
        released.await();
    }
}
