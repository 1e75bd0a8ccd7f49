package io.github.approvalfsm.agentscope;

import io.agentscope.core.message.ContentBlock;
import io.agentscope.core.message.Msg;
import io.agentscope.core.message.TextBlock;
import io.agentscope.core.message.ToolResultBlock;
import io.agentscope.core.message.ToolUseBlock;
import io.agentscope.core.model.ChatResponse;
import io.agentscope.core.model.GenerateOptions;
import io.agentscope.core.model.Model;
import io.agentscope.core.model.ToolSchema;
import io.agentscope.core.util.JsonUtils;
import io.github.approvalfsm.gatesuite.Script;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import reactor.core.publisher.Flux;

/** Follows a script. AgentScope pairs results with calls by their ids, so each call has its own. */
record ScriptedModel(Script script) implements Model {
    @Override
    public Flux<ChatResponse> stream(List<Msg> messages, List<ToolSchema> tools, GenerateOptions options) {
        List<ContentBlock> calls =
                script.next().stream().map(ScriptedModel::blockOf).toList();
        String results = messages.stream()
                .flatMap(message -> message.getContentBlocks(ToolResultBlock.class).stream())
                .flatMap(result -> result.getOutput().stream())
                .map(block -> ((TextBlock) block).getText())
                .collect(Collectors.joining("\n", "The model heard: ", ""));
        List<ContentBlock> content =
                calls.isEmpty() ? List.of(TextBlock.builder().text(results).build()) : calls;
        return Flux.just(ChatResponse.builder().content(content).build());
    }

    @Override
    public String getModelName() {
        return "scripted";
    }

    @SuppressWarnings("unchecked")
    private static ContentBlock blockOf(Script.Call call) {
        return ToolUseBlock.builder()
                .id(UUID.randomUUID().toString())
                .name(call.tool())
                .content(call.arguments())
                .input(JsonUtils.getJsonCodec().fromJson(call.arguments(), Map.class))
                .build();
    }
}
