package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.platform.HeldCall;

/** Keeps one API call waiting, before it has any effect. Made by {@link FakeFeishu#holdNext} or {@link FakeSlack#holdNext}. */
public final class Hold implements AutoCloseable {
    private final HeldCall call;

    Hold(HeldCall call) {
        this.call = call;
    }

    /**
     * Waits until the call has arrived.
     *
     * @throws AssertionError if it does not come in time
     */
    public void awaitEntered() {
        call.awaitEntered();
    }

    /** Lets the call go on, without waiting for it. */
    @Override
    public void close() {
        call.close();
    }
}
