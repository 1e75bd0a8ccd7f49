package io.github.approvalfsm.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.SeenCard;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class ManyAgentsTest extends AgentFixture {
    private static final int AGENTS = 20;

    /** Asks once, and creates the file that its prompt names if it may. All of them use the same ids. */
    private static final String AGENT = """
            read -r line; echo '{"id":1,"result":{"protocolVersion":1}}'
            read -r line; echo '{"id":2,"result":{"sessionId":"s"}}'
            read -r line; file=${line##*'"text":"'}; file=${file%%'"'*}
            echo '{"id":0,"method":"session/request_permission","params":{"toolCall":{"toolCallId":"c","title":"x"},' \\
              '"options":[{"optionId":"yes","kind":"allow_once"}]}}'
            read -r line; case $line in *yes*) touch "$file"; esac
            echo '{"id":3,"result":{"stopReason":"end_turn"}}'
            read -r line""";

    @Test
    void eachAgentGetsOnlyItsOwnDecisionAndLeavesNothingBehind() throws Exception {
        AcpAgent.Builder agents =
                AcpAgent.builder(List.of("sh", "-c", AGENT)).directory(repo).configuredToAsk();
        List<Future<AcpResult>> turns = new ArrayList<>();
        for (int i = 0; i < AGENTS; i++) {
            String name = "task" + i;
            ApprovalRun own = kit.approvals().open(name, name, Approvers.of(ALICE));
            turns.add(inBackground(() -> {
                try (AcpAgent one = agents.start()) {
                    return one.prompt(own, name);
                }
            }));
        }

        List<String> allowed = new ArrayList<>();
        for (int i = 0; i < AGENTS; i++) {
            SeenCard card = kit.chat("task" + i).awaitPending();
            if (i % 2 == 0) {
                card.approve(ALICE);
                allowed.add(card.chat());
            } else {
                card.reject(ALICE);
            }
        }

        for (Future<AcpResult> each : turns) {
            assertThat(get(each).stop()).isEqualTo(AcpResult.Stop.FINISHED);
        }
        assertThat(repo.toFile().list()).containsExactlyInAnyOrderElementsOf(allowed);
        assertThat(ProcessHandle.current().children()).isEmpty();
        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .extracting(Thread::getName)
                .doesNotContain("approval-fsm-acp-reader", "approval-fsm-acp-writer", "approval-fsm-acp-errors"));
    }
}
