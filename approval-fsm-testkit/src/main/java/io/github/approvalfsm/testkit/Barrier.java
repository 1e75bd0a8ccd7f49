package io.github.approvalfsm.testkit;

/**
 * Holds one call of a fake before it takes effect; later calls pass. It holds the call's future, not a thread. A
 * barrier that no call enters fails the test, because the race that it was set for did not happen.
 */
public interface Barrier extends AutoCloseable {
    /** Moves virtual time until a call has entered. */
    void awaitEntered();

    /** Returns whether a call has entered, even if it has been released since. */
    boolean isEntered();

    /**
     * Lets the held call go on, into whatever fault is scripted by now. Releasing twice does nothing.
     *
     * @throws AssertionError if no call has entered
     */
    void release();

    /** The same as {@link #release}, but content if no call has entered. */
    void cancel();

    /** The same as {@link #release}. */
    @Override
    void close();
}
