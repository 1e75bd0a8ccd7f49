package io.github.approvalfsm.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.stdio.StdioMcpTransport;
import dev.langchain4j.service.AiServices;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.McpContract;
import io.github.approvalfsm.gatesuite.McpProcess;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class McpTest extends McpContract<Tools> {
    private static McpClient client;

    McpTest() {
        super(new Tools());
    }

    @BeforeAll
    static void connect() {
        List<String> command = Stream.concat(Stream.of(McpProcess.program()), McpProcess.arguments().stream())
                .toList();
        client = DefaultMcpClient.builder()
                .transport(StdioMcpTransport.builder().command(command).build())
                // As a host does that passes its own parameters to the server.
                .metaSupplier(call -> call == null || call.invocationContext() == null
                        ? Map.of()
                        : call.invocationContext().invocationParameters().asMap())
                .build();
    }

    @AfterAll
    static void disconnect() throws Exception {
        client.close();
    }

    @Override
    protected String runAgent(ToolPolicy policy, ApprovalRun run) {
        return assistant(policy, McpToolProvider.builder())
                .chat("Go", InvocationParameters.from(ApprovalGate.RUN, run));
    }

    @Override
    protected boolean keepsTheWholeSchema() {
        return false;
    }

    @Test
    void aRuleWithTheServersNameForARenamedToolStopsIt() {
        script.calls("ops_drain", "{\"node\":\"a\"}");
        Assistant assistant = assistant(
                ToolPolicy.askAlways().deny("drain"),
                McpToolProvider.builder().toolNameMapper((from, tool) -> "ops_" + tool.name()));

        assertThat(assistant.chat("Go", InvocationParameters.from(ApprovalGate.RUN, run())))
                .contains("A fault");
        assertThat(McpProcess.takeCalls()).isEmpty();
    }

    @Test
    void aValueWhoseTypeWasDroppedIsNotAllowedByARuleAndIsPointedOut() {
        script.calls("delete_cluster", "{\"name\":\"prod\",\"tiers\":{\"web\":\"1\"}}");
        var agent = startAgent(
                ToolPolicy.askAlways().allowIf(call -> !call.argument("tiers").contains("PROD")));

        kit.assertThat(pending()).shows("Not checked, so the tool may read differently: tiers.web");
        pending().reject("ou_alice");

        agent.await();
        assertThat(McpProcess.takeCalls()).isEmpty();
    }

    @Test
    void anAsynchronousServiceRunsAnMcpTool() {
        script.calls("wipe", "{}");
        CompletableFuture<String> answer = assistant(ToolPolicy.askAlways(), McpToolProvider.builder())
                .later("Go", InvocationParameters.from(ApprovalGate.RUN, run()));

        pending().approve("ou_alice");

        assertThat(kit.await(answer)).contains("done");
        assertThat(McpProcess.takeCalls()).containsExactly("{}");
    }

    private Assistant assistant(ToolPolicy policy, McpToolProvider.Builder provider) {
        return AiServices.builder(Assistant.class)
                .chatModel(new ScriptedModel(script))
                .toolProvider(ApprovalGate.of(policy)
                        .around(provider.mcpClients(client).build()))
                .build();
    }
}
