package io.github.approvalfsm.springai;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.McpContract;
import io.github.approvalfsm.gatesuite.McpProcess;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.McpJsonMapperSupplier;
import java.time.Duration;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.mcp.SyncMcpToolCallbackProvider;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;

class McpTest extends McpContract<Tools> {
    private static McpSyncClient client;

    McpTest() {
        super(new Tools());
    }

    @BeforeAll
    static void connect() {
        ServerParameters server = ServerParameters.builder(McpProcess.program())
                .args(McpProcess.arguments())
                .build();
        // This is the one way to a mapper that all versions of the SDK have.
        McpJsonMapper mapper = ServiceLoader.load(McpJsonMapperSupplier.class)
                .findFirst()
                .orElseThrow()
                .get();
        client = McpClient.sync(new StdioClientTransport(server, mapper))
                .requestTimeout(Duration.ofMinutes(1))
                .initializationTimeout(Duration.ofMinutes(1))
                .build();
        client.initialize();
    }

    @AfterAll
    static void disconnect() {
        client.close();
    }

    @Override
    @SuppressWarnings({"deprecation", "removal"}) // Only 2.0 takes a provider in defaultTools(...).
    protected String runAgent(ToolPolicy policy, ApprovalRun run) {
        ToolCallbackProvider server =
                SyncMcpToolCallbackProvider.builder().mcpClients(client).build();
        ApprovalGate gate = ApprovalGate.of(policy);
        return gate.around(ChatClient.builder(new ScriptedModel(script)))
                .defaultToolCallbacks(gate.around(server))
                .build()
                .prompt("Tidy up")
                .toolContext(Map.of(ApprovalGate.RUN, run))
                .call()
                .content();
    }

    /** Spring AI writes the whole tool context as JSON, so a new getter on the run would reach every such server. */
    @Test
    void anUngatedToolsServerLearnsNothingAboutTheRun() {
        ToolCallback wipe = Stream.of(SyncMcpToolCallbackProvider.builder()
                        .mcpClients(client)
                        .build()
                        .getToolCallbacks())
                .filter(tool -> tool.getToolDefinition().name().equals("wipe"))
                .findFirst()
                .orElseThrow();

        wipe.call("{}", new ToolContext(Map.of(ApprovalGate.RUN, run())));

        assertThat(McpProcess.takeCalls()).containsExactly("{} _meta={approvalRun={open=true}}");
    }
}
