package io.github.approvalfsm.springai;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.OpenAiContract;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.model.tool.ToolCallingManager;

class OpenAiTest extends OpenAiContract<Tools> {
    OpenAiTest() {
        super(new Tools());
    }

    @Override
    protected String runBlocking(ToolPolicy policy, String baseUrl, ApprovalRun run) {
        return request(policy, baseUrl, run).call().content();
    }

    @Override
    protected String runStreaming(ToolPolicy policy, String baseUrl, ApprovalRun run) {
        return request(policy, baseUrl, run).stream()
                .content()
                .collect(Collectors.joining())
                .block();
    }

    private ChatClient.ChatClientRequestSpec request(ToolPolicy policy, String baseUrl, ApprovalRun run) {
        return ApprovalGate.of(policy)
                .around(Framework.openAiClient(
                        baseUrl, ToolCallingManager.builder().build()))
                .build()
                .prompt("Tidy up")
                .tools(tools)
                .toolContext(Map.of(ApprovalGate.RUN, run));
    }
}
