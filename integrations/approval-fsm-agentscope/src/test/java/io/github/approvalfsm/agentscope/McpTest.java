package io.github.approvalfsm.agentscope;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.tool.Toolkit;
import io.agentscope.core.tool.mcp.McpClientBuilder;
import io.agentscope.core.tool.mcp.McpClientWrapper;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.McpContract;
import io.github.approvalfsm.gatesuite.McpProcess;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class McpTest extends McpContract<Tools> {
    private static final Toolkit TOOLKIT = new Toolkit();
    private static McpClientWrapper client;

    McpTest() {
        super(new Tools());
    }

    @BeforeAll
    static void connect() {
        client = McpClientBuilder.create("clusters")
                .stdioTransport(McpProcess.program(), McpProcess.arguments(), Map.of())
                .buildSync();
        TOOLKIT.registerMcpClient(client).block();
    }

    @AfterAll
    static void disconnect() {
        client.close();
    }

    @Override
    protected String runAgent(ToolPolicy policy, ApprovalRun run) {
        return ReActAgent.builder()
                .name("ops")
                .model(new ScriptedModel(script))
                .toolkit(ApprovalGate.of(policy).around(TOOLKIT.copy()))
                .build()
                .call("Go", RuntimeContext.builder().put(ApprovalGate.RUN, run).build())
                .block()
                .getTextContent();
    }
}
