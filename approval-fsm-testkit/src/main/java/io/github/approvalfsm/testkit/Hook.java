package io.github.approvalfsm.testkit;

/**
 * A test's code inside the fake messenger's updates. It runs on the engine's executor with no lock held, so it may
 * call the engine. What it throws leaves the write alone, and fails the test at the next wait or at teardown.
 */
public interface Hook {
    /**
     * Limits the hook to the next update of its kind; if none comes, the test fails, unless the hook is
     * {@link #remove removed}. By default it runs for each.
     */
    void once();

    /** Stops the hook. */
    void remove();
}
