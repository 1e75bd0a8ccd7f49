package io.github.approvalfsm.gatesuite;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.BotThread;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every gate does with the tools of a real MCP server, reached through its framework's own client. */
public abstract class McpContract<T extends Toolbox> extends GateFixture<T> {
    protected McpContract(T tools) {
        super(tools);
    }

    /** Runs an agent that has the tools of {@link McpProcess} behind a gate that always asks, on this thread. */
    protected abstract String runAgent(ApprovalRun run);

    @BeforeEach
    void forgetEarlierCalls() {
        McpProcess.takeCalls();
    }

    private BotThread<String> startAgent() {
        ApprovalRun run = run();
        return kit.start(() -> runAgent(run));
    }

    @Test
    void theServerGetsWhatWasShownAndNothingOfTheGate() {
        script.calls("delete_cluster", "{\"name\":\"prod\",\"labels\":{\"team\":\"web\"},\"note\":\"bye\"}");
        BotThread<String> agent = startAgent();

        assertThat(pendingRequest().arguments())
                .isEqualTo(Map.of("name", "prod", "labels", "{\"team\":\"web\"}", "note", "bye"));
        assertThat(McpProcess.takeCalls()).isEmpty();
        pending().approve("ou_alice");

        assertThat(agent.await()).contains("done");
        assertThat(McpProcess.takeCalls()).containsExactly("{labels={team=web}, name=prod, note=bye}");
        assertThat(reports()).containsExactly(Execution.Status.SUCCEEDED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            delete_cluster | {"name":"prod","dryRun":true}                     | dryRun
            delete_cluster | {"name":"prod","backup":{"days":1,"keep":true}}   | backup.keep
            delete_cluster | {"name":"prod","snapshot":{"keep":true}}          | snapshot.keep
            delete_cluster | {"name":"prod","notify":{"to":"a","first":true}}  | notify.first
            wipe           | {"dryRun":true}                                   | dryRun
            """)
    void aKeyThatTheToolDoesNotDeclareIsRefusedThoughItsSchemaPermitsIt(String tool, String sent, String key) {
        script.calls(tool, sent);

        assertThat(startAgent().await()).contains("the tool has no argument \"" + key + "\"");

        assertThat(McpProcess.takeCalls()).isEmpty();
        assertThat(kit.chat("oc_team").cards()).isEmpty();
        AuditEvent.NotAsked refusal = kit.awaitEvent(AuditEvent.NotAsked.class);
        assertThat(refusal.allowed()).isFalse();
        assertThat(refusal.request().target()).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            drain          | {"node":"a","force":"false"}
            delete_cluster | {"name":"prod","backup":{"days":1.9}}
            """)
    void aValueThatTheServerWouldHaveToConvertIsRefused(String tool, String sent) {
        script.calls(tool, sent);

        assertThat(startAgent().await()).containsAnyOf("must be of type", "Parameter validation failed");

        assertThat(McpProcess.takeCalls()).isEmpty();
    }

    @Test
    void aDefaultIsOnTheCard() {
        script.calls("drain", "{\"node\":\"a\"}");
        BotThread<String> agent = startAgent();
        ApprovalRequest request = pendingRequest();
        pending().approve("ou_alice");
        agent.await();

        assertThat(request.arguments()).isEqualTo(Map.of("node", "a", "force", "true"));
        assertThat(McpProcess.takeCalls()).containsExactly("{force=true, node=a}");
    }

    @Test
    void anErrorOfTheServerIsReportedAsAFailure() {
        script.calls("delete_cluster", "{\"name\":\"missing\"}");
        BotThread<String> agent = startAgent();

        pending().approve("ou_alice");

        assertThat(agent.await()).contains("no such cluster");
        assertThat(reports()).containsExactly(Execution.Status.FAILED);
    }
}
