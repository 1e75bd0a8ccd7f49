package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.Passage;
import io.github.approvalfsm.gate.Refusal;
import io.github.approvalfsm.gate.ToolGate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.method.MethodToolCallback;

/** One tool behind a gate. */
record GatedTool(Gate gate, ToolCallback tool, Function<Refusal, String> wording) implements ToolCallback {
    /** Spring AI 1.1 adds the whole conversation to a context that is not empty. */
    private static final String HISTORY = "TOOL_CALL_HISTORY";

    /** Spring AI settles where a result goes before it calls the tool, so a refusal can only suit its reader. */
    static ToolCallback of(Gate gate, ToolCallback tool) {
        return of(gate, tool, tool.getToolMetadata().returnDirect() ? Refusal::forUser : Refusal::forModel);
    }

    static ToolCallback of(Gate gate, ToolCallback tool, Function<Refusal, String> wording) {
        GatedTool outermost = layerOf(tool);
        ToolCallback inner = outermost != null && outermost.gate == gate ? outermost.tool : tool;
        if (isBehind(gate, inner)) {
            return tool;
        }
        // The gate must know every tool's name before any call, to tell when a rule just misses one.
        gate.forTool(tool.getToolDefinition().name());
        GatedTool gated = new GatedTool(gate, inner, wording);
        return isJavaCode(inner) ? new GatedFunction(gated) : gated;
    }

    static boolean isBehind(Gate gate, ToolCallback tool) {
        GatedTool layer = layerOf(tool);
        return layer != null && (layer.gate == gate || isBehind(gate, layer.tool));
    }

    private static @Nullable GatedTool layerOf(ToolCallback tool) {
        if (tool instanceof GatedFunction function) {
            return function.gated;
        }
        return tool instanceof GatedTool gated ? gated : null;
    }

    private ToolCallback innermost() {
        GatedTool layer = layerOf(tool);
        return layer == null ? tool : layer.innermost();
    }

    private static boolean isJavaCode(ToolCallback tool) {
        return tool instanceof MethodToolCallback || tool instanceof FunctionToolCallback;
    }

    @Override
    public ToolDefinition getToolDefinition() {
        if (Version1.IN_USE && !seesEveryCall()) {
            Version1.refuseLookupByManager();
        }
        return innermost().getToolDefinition();
    }

    private boolean seesEveryCall() {
        GatedTool layer = layerOf(tool);
        return Version1.seesEveryCall(gate) || (layer != null && layer.seesEveryCall());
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
        return Alibaba.guard(getToolDefinition().name(), input, entries, () -> pass(input, entries));
    }

    private String pass(String input, Map<String, Object> entries) {
        ToolGate entrance =
                innermost() instanceof AskUserTool ? gate.forQuestions() : Schemas.entranceOf(gate, innermost());
        Passage passage = entrance.enter(entries.get(Gate.RUN), input);
        passage.await();
        Optional<Refusal> refusal = passage.begin();
        if (refusal.isPresent()) {
            return wording.apply(refusal.get());
        }
        return passage.run(() -> tool.call(passage.arguments(), passedOn(entries)), result -> true);
    }

    /**
     * A method or a function keeps the run, so that it can hand it to a sub-agent. Any other callback may be an MCP
     * tool, or hide one, which sends its whole context to the server.
     */
    private ToolContext passedOn(Map<String, Object> entries) {
        Map<String, Object> rest = new HashMap<>(entries);
        if (!isJavaCode(tool) && layerOf(tool) == null) {
            rest.remove(Gate.RUN);
        }
        return new ToolContext(rest.keySet().equals(Set.of(HISTORY)) ? Map.of() : rest);
    }

    /** Spring AI Alibaba gives an agent's state only to methods and functions, so a gated one has to stay one. */
    private static final class GatedFunction extends FunctionToolCallback<String, String> {
        private final GatedTool gated;

        GatedFunction(GatedTool gated) {
            super(gated.getToolDefinition(), gated.getToolMetadata(), String.class, gated::call, null);
            this.gated = gated;
        }

        @Override
        public ToolDefinition getToolDefinition() {
            return gated.getToolDefinition();
        }

        @Override
        public String call(String input, @Nullable ToolContext context) {
            return gated.call(input, context);
        }
    }
}
