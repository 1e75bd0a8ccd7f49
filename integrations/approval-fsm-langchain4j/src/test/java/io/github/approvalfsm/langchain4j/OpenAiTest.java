package io.github.approvalfsm.langchain4j;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.OpenAiContract;
import java.util.concurrent.CompletableFuture;

class OpenAiTest extends OpenAiContract<Tools> {
    OpenAiTest() {
        super(new Tools());
    }

    @Override
    protected String runBlocking(ToolPolicy policy, String baseUrl, ApprovalRun run) {
        return ApprovalGate.of(policy)
                .around(Assistant.class)
                .chatModel(OpenAiChatModel.builder()
                        .baseUrl(baseUrl)
                        .apiKey("unused")
                        .modelName("scripted")
                        .build())
                .tools(tools)
                .build()
                .chat("Go", ApprovalGate.closing(run));
    }

    @Override
    protected String runStreaming(ToolPolicy policy, String baseUrl, ApprovalRun run) {
        CompletableFuture<String> answer = new CompletableFuture<>();
        ApprovalGate.of(policy)
                .around(Assistant.class)
                .streamingChatModel(OpenAiStreamingChatModel.builder()
                        .baseUrl(baseUrl)
                        .apiKey("unused")
                        .modelName("scripted")
                        .build())
                .tools(tools)
                .build()
                .stream("Go", ApprovalGate.closing(run))
                .onCompleteResponse(
                        response -> answer.complete(response.aiMessage().text()))
                .onError(answer::completeExceptionally)
                .start();
        return answer.join();
    }
}
