package io.github.approvalfsm.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.ApprovalKit;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PassageTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    @ParameterizedTest
    @ValueSource(strings = {"", "Back it up first"})
    void aRefusalCanBeReadBeforeTheCallBeginsAndTellsWhetherItHasAReason(String reason) {
        ApprovalRun run = kit.approvals().open("run", "chat", Approvers.of("alice"));
        Passage passage = new Gate(ToolPolicy.askAlways()).forTool("shell").enter(run, "{}");
        assertThat(passage.refusal()).isEmpty();

        kit.chat("chat").awaitPending().reject("alice", reason);
        kit.await(passage.decided());

        assertThat(passage.refusal().orElseThrow().hasReason()).isEqualTo(!reason.isEmpty());
        assertThat(passage.begin()).isEqualTo(passage.refusal());
    }
}
