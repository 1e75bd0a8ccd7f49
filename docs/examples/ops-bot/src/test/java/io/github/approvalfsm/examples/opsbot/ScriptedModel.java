package io.github.approvalfsm.examples.opsbot;

import java.util.List;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;

/** Reads "deploy STAGING 1.1" or "version STAGING" as a call of that tool, and answers with the tool's result. */
final class ScriptedModel implements ChatModel {
    @Override
    public ChatOptions getOptions() {
        return ToolCallingChatOptions.builder().build();
    }

    @Override
    public ChatResponse call(Prompt prompt) {
        AssistantMessage turn = prompt.getLastUserOrToolResponseMessage() instanceof ToolResponseMessage results
                ? new AssistantMessage(results.getResponses().get(0).responseData())
                : toolCall(prompt.getUserMessage().getText().split(" ", -1));
        return new ChatResponse(List.of(new Generation(turn)));
    }

    private static AssistantMessage toolCall(String[] words) {
        String version = words.length > 2 ? ",\"version\":\"" + words[2] + "\"" : "";
        String arguments = "{\"environment\":\"" + words[1] + "\"" + version + "}";
        var call = new AssistantMessage.ToolCall("call_0", "function", words[0], arguments);
        return AssistantMessage.builder().content("").toolCalls(List.of(call)).build();
    }
}
