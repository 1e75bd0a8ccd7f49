package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Outcome;

/** The engine's handle for whoever waits on a request. The machine only hands it back. */
public interface Waiter {
    void deliver(Outcome outcome);
}
