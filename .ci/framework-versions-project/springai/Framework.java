package io.github.approvalfsm.springai;

import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.ai.tool.ToolCallback;

/** Takes the place of the gate's test class of this name on Spring AI 1.1, whose models run the tools themselves. */
final class Framework {
    private Framework() {}

    static ChatModel openAiModel(String baseUrl, ToolCallingManager manager) {
        return OpenAiChatModel.builder()
                .openAiApi(OpenAiApi.builder()
                        .baseUrl(baseUrl)
                        .completionsPath("/chat/completions")
                        .apiKey("made-up")
                        .build())
                .defaultOptions(OpenAiChatOptions.builder().model("scripted").build())
                .toolCallingManager(manager)
                .build();
    }

    static ChatClient.Builder openAiClient(String baseUrl, ToolCallingManager manager) {
        return ChatClient.builder(openAiModel(baseUrl, manager));
    }

    static DefaultToolCallingManager.Builder managerThatFindsBeans() {
        return ToolCallingManager.builder();
    }

    static ChatClient.Builder leavingToolsToTheHost(ChatClient.Builder builder) {
        return builder.defaultOptions(ToolCallingChatOptions.builder()
                .internalToolExecutionEnabled(false)
                .build());
    }

    static ChatOptions options(ToolCallback[] tools, Map<String, Object> context) {
        return ToolCallingChatOptions.builder()
                .toolCallbacks(tools)
                .toolContext(context)
                .build();
    }
}
