package io.github.approvalfsm.agentscope;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.tool.Toolkit;
import io.agentscope.extensions.model.openai.OpenAIChatModel;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.OpenAiContract;

class OpenAiTest extends OpenAiContract<Tools> {
    OpenAiTest() {
        super(new Tools());
    }

    @Override
    protected String runBlocking(ToolPolicy policy, String baseUrl, ApprovalRun run) {
        return runAgent(policy, baseUrl, run, false);
    }

    @Override
    protected String runStreaming(ToolPolicy policy, String baseUrl, ApprovalRun run) {
        return runAgent(policy, baseUrl, run, true);
    }

    private String runAgent(ToolPolicy policy, String baseUrl, ApprovalRun run, boolean streamed) {
        Toolkit toolkit = new Toolkit();
        toolkit.registerTool(tools);
        return ApprovalGate.of(policy)
                .around(ReActAgent.builder())
                .name("ops")
                .model(OpenAIChatModel.builder().baseUrl(baseUrl).apiKey("made-up").modelName("scripted").stream(
                                streamed)
                        .build())
                .toolkit(toolkit)
                .build()
                .call("Go", RuntimeContext.builder().put(ApprovalGate.RUN, run).build())
                .block()
                .getTextContent();
    }
}
