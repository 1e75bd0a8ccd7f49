package io.github.approvalfsm.agentscope;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.tool.Toolkit;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.QuestionsContract;

class AskUserTest extends QuestionsContract<Tools> {
    AskUserTest() {
        super(new Tools());
    }

    @Override
    protected String runAgent(ToolPolicy policy, ApprovalRun run) {
        ApprovalGate gate = ApprovalGate.of(policy);
        Toolkit toolkit = new Toolkit();
        toolkit.registerTool(tools);
        toolkit.registerTool(gate.askUserTool());
        ReActAgent agent = gate.around(ReActAgent.builder())
                .name("ops")
                .model(new ScriptedModel(script))
                .toolkit(toolkit)
                .build();
        return agent.call(
                        "Deploy",
                        RuntimeContext.builder().put(ApprovalGate.RUN, run).build())
                .block()
                .getTextContent();
    }
}
