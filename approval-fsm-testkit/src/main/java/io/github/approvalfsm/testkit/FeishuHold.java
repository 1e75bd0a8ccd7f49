package io.github.approvalfsm.testkit;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Keeps one API call waiting, before it has any effect. Made by {@link FakeFeishu#holdNext}. */
public final class FeishuHold implements AutoCloseable {
    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);
    private final FeishuCall call;
    private final FeishuScript script;
    private final Duration patience;

    FeishuHold(FeishuCall call, FeishuScript script, Duration patience) {
        this.call = call;
        this.script = script;
        this.patience = patience;
    }

    /**
     * Waits until the call has arrived.
     *
     * @throws AssertionError if it does not come in time
     */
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

    /** Lets the call go on, without waiting for it. */
    @Override
    public void close() {
        released.countDown();
    }

    void enter() throws InterruptedException {
        entered.countDown();
        released.await();
    }
}
