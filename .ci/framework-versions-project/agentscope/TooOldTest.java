package io.github.approvalfsm.agentscope;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.approvalfsm.gate.ToolPolicy;
import org.junit.jupiter.api.Test;

class TooOldTest {
    @Test
    void anOlderVersionIsRefusedByName() {
        assertThatIllegalStateException()
                .isThrownBy(() -> ApprovalGate.of(ToolPolicy.askAlways()))
                .withMessageStartingWith("the gate needs AgentScope 2.0.0 or later");
    }
}
