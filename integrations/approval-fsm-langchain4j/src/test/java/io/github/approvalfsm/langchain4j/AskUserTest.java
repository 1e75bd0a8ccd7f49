package io.github.approvalfsm.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.invocation.InvocationParameters;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.QuestionsContract;
import org.junit.jupiter.api.Test;

class AskUserTest extends QuestionsContract<Tools> {
    AskUserTest() {
        super(new Tools());
    }

    @Test
    void theModelIsToldTheWholeSchema() {
        assertThat(ApprovalGate.of(ToolPolicy.askAlways())
                        .askUserTool()
                        .get(0)
                        .toolSpecification()
                        .toJson())
                .contains(
                        "ask_user",
                        "approves nothing",
                        "\"options\"",
                        "\"label\"",
                        "A few words for a button",
                        "\"several\"");
    }

    @Override
    protected String runAgent(ToolPolicy policy, ApprovalRun run) {
        ApprovalGate gate = ApprovalGate.of(policy);
        Assistant assistant = gate.around(Assistant.class)
                .chatModel(new ScriptedModel(script))
                .tools(tools)
                .tools(gate.askUserTool())
                .build();
        return assistant.chat("Deploy", InvocationParameters.from(ApprovalGate.RUN, run));
    }
}
