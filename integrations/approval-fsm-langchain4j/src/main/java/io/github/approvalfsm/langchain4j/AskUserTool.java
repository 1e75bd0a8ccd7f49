package io.github.approvalfsm.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.approvalfsm.gate.AskUser;

/** Only publishes the definition. The gate in front of it knows it by its class, and gives each call its result. */
final class AskUserTool implements ToolExecutor {
    private AskUserTool() {}

    static AiServiceTool create() {
        ToolSpecification specification =
                ToolSpecification.fromJson("{\"name\":\"" + AskUser.NAME + "\",\"parameters\":" + AskUser.SCHEMA + "}")
                        .toBuilder()
                        .description(AskUser.DESCRIPTION)
                        .build();
        return AiServiceTool.builder()
                .toolSpecification(specification)
                .toolExecutor(new AskUserTool())
                .build();
    }

    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
        throw new IllegalStateException("ask_user works only behind its gate");
    }
}
