package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;

/** A bean that changes the engine's builder, for a setting that has no property. */
@FunctionalInterface
public interface ApprovalsCustomizer {
    /** Runs once at start-up, after the properties and the listener, gateway and masker beans have been applied. */
    void customize(Approvals.Builder builder);
}
