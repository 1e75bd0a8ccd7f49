package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.approvalfsm.gate.ToolPolicy;
import org.junit.jupiter.api.Test;

class TooOldTest {
    @Test
    void anOlderVersionIsRefusedByName() {
        assertThatIllegalStateException()
                .isThrownBy(() -> ApprovalGate.of(ToolPolicy.askAlways()))
                .withMessage("the gate needs Spring AI 1.1.0 or later, but this is 1.0.3");
    }
}
