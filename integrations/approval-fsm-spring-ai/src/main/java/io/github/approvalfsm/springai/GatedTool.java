package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.Passage;
import io.github.approvalfsm.gate.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

/** One tool behind a gate. */
final class GatedTool implements ToolCallback {
    /** Spring AI 1.1 adds the whole conversation to a context that is not empty. */
    private static final String HISTORY = "TOOL_CALL_HISTORY";

    private final Gate gate;
    private final ToolCallback tool;
    private final Function<Refusal, String> wording;

    private GatedTool(Gate gate, ToolCallback tool, Function<Refusal, String> wording) {
        this.gate = gate;
        this.tool = tool;
        this.wording = wording;
    }

    /** Spring AI settles where a result goes before it calls the tool, so a refusal can only suit its reader. */
    static ToolCallback of(Gate gate, ToolCallback tool) {
        if (tool instanceof GatedTool gated && gated.gate == gate) {
            return tool;
        }
        return new GatedTool(gate, tool, tool.getToolMetadata().returnDirect() ? Refusal::forUser : Refusal::forModel);
    }

    static ToolCallback of(Gate gate, ToolCallback tool, Function<Refusal, String> wording) {
        return new GatedTool(gate, tool instanceof GatedTool gated && gated.gate == gate ? gated.tool : tool, wording);
    }

    @Override
    public ToolDefinition getToolDefinition() {
        return tool.getToolDefinition();
    }

    @Override
    public ToolMetadata getToolMetadata() {
        return tool.getToolMetadata();
    }

    @Override
    public String call(String input) {
        return call(input, null);
    }

    @Override
    public String call(String input, @Nullable ToolContext context) {
        Map<String, Object> entries = context == null ? Map.of() : context.getContext();
        Arguments arguments = new Arguments(innermost(), input);
        Passage passage = gate.enter(entries.get(Gate.RUN), getToolDefinition().name(), input, arguments::read);
        passage.await();
        Optional<Refusal> refusal = passage.begin();
        if (refusal.isPresent()) {
            return wording.apply(refusal.get());
        }
        return passage.run(call -> tool.call(arguments.textFor(call), passedOn(entries)), result -> true);
    }

    private ToolCallback innermost() {
        return tool instanceof GatedTool gated ? gated.innermost() : tool;
    }

    /** An MCP tool sends its context to the server, so the tool gets the one that it would get without a gate. */
    private ToolContext passedOn(Map<String, Object> entries) {
        Map<String, Object> rest = new HashMap<>(entries);
        if (!(tool instanceof GatedTool)) {
            rest.remove(Gate.RUN);
        }
        return new ToolContext(rest.keySet().equals(Set.of(HISTORY)) ? Map.of() : rest);
    }
}
