package io.github.approvalfsm.gatesuite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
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

    /** Runs an agent that has the tools of {@link McpProcess} behind a gate, on this thread. */
    protected abstract String runAgent(ToolPolicy policy, ApprovalRun run);

    /** Returns false if the framework's client drops {@code default}, {@code oneOf} and {@code allOf} from a schema. */
    protected boolean keepsTheWholeSchema() {
        return true;
    }

    @BeforeEach
    void forgetEarlierCalls() {
        McpProcess.takeCalls();
    }

    private BotThread<String> startAgent() {
        return startAgent(ToolPolicy.askAlways());
    }

    protected final BotThread<String> startAgent(ToolPolicy policy) {
        ApprovalRun run = run();
        return kit.start(() -> runAgent(policy, run));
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
            delete_cluster | {"name":"prod","Name":"test"}                     | Name
            delete_cluster | {"name":"prod","backup":{"days":1,"keep":true}}   | backup.keep
            delete_cluster | {"name":"prod","snapshot":{"keep":true}}          | snapshot.keep
            delete_cluster | {"name":"prod","notify":{"to":"a","first":true}}  | notify.first
            wipe           | {"dryRun":true}                                   | dryRun
            """)
    void aKeyThatTheToolDoesNotDeclareIsRefused(String tool, String sent, String key) {
        assumeTrue(keepsTheWholeSchema() || !key.matches("(snapshot|notify).*"));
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
            drain          | {"node":"a","force":"no"}
            delete_cluster | {"name":"prod","backup":{"days":1.9}}
            """)
    void aValueThatTheServerCouldReadAnotherWayIsRefused(String tool, String sent) {
        script.calls(tool, sent);

        assertThat(startAgent().await()).containsAnyOf("must be of type", "Parameter validation failed");

        assertThat(McpProcess.takeCalls()).isEmpty();
    }

    @Test
    void anExtraKeyThatTheSchemaPermitsIsSentAndPointedOut() {
        script.calls("delete_cluster", "{\"name\":\"prod\",\"dryRun\":true}");
        BotThread<String> agent = startAgent();

        kit.assertThat(pending()).shows("Not declared, so the tool may ignore: dryRun");
        pending().approve("ou_alice");

        agent.await();
        assertThat(McpProcess.takeCalls()).containsExactly("{dryRun=true, name=prod}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name":"prod","tiers":{"web":"1"}}
            {"name":"prod","tiers":{"web":1}}
            {"name":"prod","tiers":{"web":" PROD"}}
            {"name":"prod","snapshot":{"keep":true}}
            """)
    void aValueWhoseTypeAClientMayDropDoesNotEscapeARule(String sent) {
        script.calls("delete_cluster", sent);
        ToolPolicy policy = ToolPolicy.askAlways()
                .allow("delete_cluster")
                .denyIf(call -> call.argument("tiers").contains("\"PROD\""))
                .denyIf(call -> call.arguments().values().contains(Map.of("name", "none")));

        assertThat(startAgent(policy).await()).containsAnyOf("The arguments are wrong", "Parameter validation failed");

        assertThat(McpProcess.takeCalls()).isEmpty();
    }

    @Test
    void aRuleReadsAMapOfStrings() {
        script.calls("delete_cluster", "{\"name\":\"prod\",\"labels\":{\"team\":\"web\"}}");
        ToolPolicy policy =
                ToolPolicy.askAlways().allowIf(call -> call.argument("labels").contains("web"));

        assertThat(startAgent(policy).await()).contains("done");
    }

    @Test
    void nullForAnArgumentThatHasADefaultIsToldToLeaveItOut() {
        assumeTrue(keepsTheWholeSchema());
        script.calls("drain", "{\"node\":\"a\",\"force\":null}");

        assertThat(startAgent().await()).containsAnyOf("or leave it out", "Parameter validation failed");
    }

    @Test
    void aDefaultIsNamedOnTheCardAndNotSent() {
        script.calls("drain", "{\"node\":\"a\"}");
        BotThread<String> agent = startAgent();
        ApprovalRequest request = pendingRequest();
        pending().approve("ou_alice");
        agent.await();

        assertThat(request.arguments()).isEqualTo(Map.of("node", "a"));
        assertThat(request.details())
                .isEqualTo(keepsTheWholeSchema() ? "Left out: force (default: true)" : "Left out: force");
        assertThat(McpProcess.takeCalls()).containsExactly("{node=a}");
    }

    @Test
    void leavingAnArgumentOutDoesNotEscapeARule() {
        script.calls("drain", "{\"node\":\"a\"}");
        ToolPolicy policy = ToolPolicy.askAlways()
                .denyIf("drain", call -> call.argument("force").equals("true"));

        assertThat(startAgent(policy).await())
                .contains(keepsTheWholeSchema() ? "not permitted" : "force must be given");

        assertThat(McpProcess.takeCalls()).isEmpty();
    }

    @Test
    void aMapInsideAStringDoesNotEscapeARule() {
        script.calls("delete_cluster", "{\"name\":\"prod\",\"labels\":\"{\\\"\\\\u0064b\\\":\\\"a\\\"}\"}");
        ToolPolicy policy = ToolPolicy.askAlways()
                .allowIf(call -> true)
                .denyIf(call -> call.argument("labels").contains("db"));

        assertThat(startAgent(policy).await()).containsAnyOf("not permitted", "Parameter validation failed");
    }

    @Test
    void anAllowedCallReachesTheServerUntouched() {
        script.calls("drain", "{\"node\":\"a\",\"grace\":5}");

        assertThat(startAgent(ToolPolicy.askAlways().allow("drain")).await()).contains("done");

        assertThat(McpProcess.takeCalls()).containsExactly("{grace=5, node=a}");
    }

    @Test
    void aRuleThatLacksAToolsPrefixStopsThatTool() {
        script.calls("delete_cluster", "{\"name\":\"prod\"}");

        assertThat(startAgent(ToolPolicy.askAlways().deny("cluster")).await()).contains("A fault");

        assertThat(McpProcess.takeCalls()).isEmpty();
    }

    @Test
    void aRuleForAnotherToolWithASimilarNameStopsNothing() {
        script.calls("soft_wipe", "{}");
        BotThread<String> agent = startAgent(ToolPolicy.askAlways().deny("wipe"));

        pending().approve("ou_alice");

        assertThat(agent.await()).contains("done");
    }

    @Test
    void theModelIsToldTheFaultsOfTheAlternativeThatItMeant() {
        script.calls("delete_cluster", "{\"name\":\"prod\",\"move\":{\"region\":\"east\",\"now\":true}}");

        assertThat(startAgent().await())
                .contains("no argument \"move.now\" (the valid keys are region)")
                .doesNotContain("bucket");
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
