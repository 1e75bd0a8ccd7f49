package io.github.approvalfsm.springai;

import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientAttributes;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.ClassUtils;

/** The set-up that differs between versions. On Spring AI 1.1, {@code .ci/framework-versions} puts its own in its place. */
final class Framework {
    private Framework() {}

    static ChatClient.Builder openAiClient(String baseUrl, ToolCallingManager manager) {
        ChatModel model = OpenAiChatModel.builder()
                .options(OpenAiChatOptions.builder()
                        .baseUrl(baseUrl)
                        .apiKey("made-up")
                        .model("scripted")
                        .build())
                .build();
        return ChatClient.builder(model)
                .defaultAdvisors(
                        ToolCallingAdvisor.builder().toolCallingManager(manager).build());
    }

    static DefaultToolCallingManager.Builder managerThatFindsBeans() {
        DefaultToolCallingManager.Builder manager = ToolCallingManager.builder();
        // 2.0.0 has no such switch, and always looks among the beans.
        return ClassUtils.hasMethod(manager.getClass(), "resolutionFallbackEnabled", boolean.class)
                ? manager.resolutionFallbackEnabled(true)
                : manager;
    }

    static ChatClient.Builder leavingToolsToTheHost(ChatClient.Builder builder) {
        return builder.defaultAdvisors(
                advisors -> advisors.param(ChatClientAttributes.TOOL_CALLING_ADVISOR_AUTO_REGISTER.getKey(), false));
    }

    static ChatOptions options(ToolCallback[] tools, Map<String, Object> context) {
        return ToolCallingChatOptions.builder()
                .toolCallbacks(tools)
                .toolContext(context)
                .build();
    }
}
