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
import java.lang.reflect.Proxy;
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
    protected String runAgent(ApprovalRun run) {
        return assistant().chat("Go", InvocationParameters.from(ApprovalGate.RUN, run));
    }

    @Test
    void aRenamedToolIsCheckedAgainstItsOwnSchema() {
        script.calls("ops_drain", "{\"node\":\"a\"}");
        Assistant assistant = assistant(
                McpToolProvider.builder().mcpClients(client).toolNameMapper((from, tool) -> "ops_" + tool.name()));
        CompletableFuture<String> answer = assistant.later("Go", InvocationParameters.from(ApprovalGate.RUN, run()));

        assertThat(pendingRequest().arguments()).isEqualTo(Map.of("node", "a", "force", "true"));
        pending().approve("ou_alice");

        assertThat(kit.await(answer)).contains("done");
    }

    @Test
    void aClientThatCannotBeAskedForTheSchemaGetsNoUncheckedKey() {
        McpClient other = (McpClient) Proxy.newProxyInstance(
                McpClient.class.getClassLoader(),
                new Class<?>[] {McpClient.class},
                (proxy, method, arguments) -> method.invoke(client, arguments));
        script.calls("delete_cluster", "{\"name\":\"prod\",\"snapshot\":{\"keep\":true}}")
                .calls("drain", "{\"node\":\"a\"}");
        CompletableFuture<String> answer = assistant(McpToolProvider.builder().mcpClients(other))
                .later("Go", InvocationParameters.from(ApprovalGate.RUN, run()));

        assertThat(pendingRequest().details()).isEqualTo("Left to the tool's defaults: force");
        pending().approve("ou_alice");

        assertThat(kit.await(answer)).contains("the tool has no argument \"snapshot.keep\"");
        assertThat(McpProcess.takeCalls()).containsExactly("{node=a}");
    }

    @Test
    void anAsynchronousServiceRunsAnMcpTool() {
        script.calls("wipe", "{}");
        CompletableFuture<String> answer = assistant().later("Go", InvocationParameters.from(ApprovalGate.RUN, run()));

        pending().approve("ou_alice");

        assertThat(kit.await(answer)).contains("done");
        assertThat(McpProcess.takeCalls()).containsExactly("{}");
    }

    private Assistant assistant() {
        return assistant(McpToolProvider.builder().mcpClients(client));
    }

    private Assistant assistant(McpToolProvider.Builder provider) {
        return AiServices.builder(Assistant.class)
                .chatModel(new ScriptedModel(script))
                .toolProvider(ApprovalGate.of(ToolPolicy.askAlways()).around(provider.build()))
                .build();
    }
}
