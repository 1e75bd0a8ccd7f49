package io.github.approvalfsm.examples.opsbot;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;

/** Reads "restart web-1 web-2" as one call for each pod, and leaves all else to {@link ScriptedModel}. */
final class OnCallModel implements ChatModel {
    private final ScriptedModel script = new ScriptedModel();

    @Override
    public ChatOptions getOptions() {
        return script.getOptions();
    }

    @Override
    public ChatResponse call(Prompt prompt) {
        String text = prompt.getLastUserOrToolResponseMessage().getText();
        if (!text.startsWith("restart ")) {
            return script.call(prompt);
        }
        var calls = Stream.of(text.split(" ", -1))
                .skip(1)
                .map(pod -> new AssistantMessage.ToolCall(pod, "function", "restart", "{\"pod\":\"" + pod + "\"}"));
        AssistantMessage turn =
                AssistantMessage.builder().content("").toolCalls(calls.toList()).build();
        return new ChatResponse(List.of(new Generation(turn)));
    }
}
