package io.github.approvalfsm.springai;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.QuestionsContract;
import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;

class AskUserTest extends QuestionsContract<Tools> {
    AskUserTest() {
        super(new Tools());
    }

    @Override
    @SuppressWarnings({"deprecation", "removal"}) // In Spring AI 1.1, defaultTools takes no callback.
    protected String runAgent(ToolPolicy policy, ApprovalRun run) {
        ApprovalGate gate = ApprovalGate.of(policy);
        ChatClient client = gate.around(ChatClient.builder(new ScriptedModel(script)))
                .defaultTools(tools)
                .defaultToolCallbacks(gate.askUserTool())
                .build();
        return client.prompt("Deploy")
                .toolContext(Map.of(ApprovalGate.RUN, run))
                .call()
                .content();
    }
}
