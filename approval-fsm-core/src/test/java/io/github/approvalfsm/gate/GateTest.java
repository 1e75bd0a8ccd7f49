package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The shared suite in {@code integrations} tests the routine with real runs; these are the states that it cannot reach. */
class GateTest {
    private final Gate gate = new Gate(ToolPolicy.askAlways().allow("read"));
    private final List<String> reasons = new ArrayList<>();

    /** An open run whose audit trail takes no more. */
    private final ApprovalRun run = (ApprovalRun) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {ApprovalRun.class},
            (proxy, method, arguments) -> switch (method.getName()) {
                case "isOpen" -> true;
                case "hashCode" -> 0;
                case "recordUnasked" -> !reasons.add((String) arguments[2]);
                default -> throw new AssertionError(method);
            });

    @Test
    void anAllowedCallThatCannotBeAuditedDoesNotRun() {
        Passage passage =
                gate.enter(run, "read", "{}", () -> new ToolCall("read", Map.of(), List.of(), String::valueOf));

        assertThat(passage.begin()).contains(Refusal.FAULT);
    }

    @Test
    void aLongComplaintIsCutToFitTheAuditTrail() {
        Passage passage = gate.enter(run, "read", "{", () -> {
            throw new IllegalStateException("wrapper", new RuntimeException("x".repeat(5000)));
        });

        assertThat(passage.begin().orElseThrow().forModel()).endsWith("xxx...").hasSizeLessThan(600);
        assertThat(reasons).singleElement().asString().hasSizeLessThan(600);
    }
}
