package io.github.approvalfsm.agentscope;

import static io.github.approvalfsm.agentscope.Internals.field;
import static io.github.approvalfsm.agentscope.Internals.read;
import static io.github.approvalfsm.agentscope.Internals.write;

import io.agentscope.core.model.ToolSchema;
import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.Toolkit;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolPolicy;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.UnaryOperator;

/**
 * Gates the private map in which a toolkit keeps its tools. No public way is safe: registering a tool again loses its
 * preset parameters and its MCP client, and nothing tells of a tool that is registered just before it runs.
 */
final class Toolkits {
    private static boolean proven;

    private Toolkits() {}

    /** Tries the map on a toolkit of its own, so that a version that uses it another way fails before any agent runs. */
    static synchronized void requireSupported() {
        if (!proven) {
            Gate gate = new Gate(ToolPolicy.askAlways());
            Toolkit toolkit = new Toolkit();
            gateFromNowOn(gate, toolkit);
            toolkit.registerSchema(
                    ToolSchema.builder().name("gate_probe").description("").build());
            if (!GatedTool.isBehind(gate, toolkit.copy().getTool("gate_probe"))) {
                throw new IllegalStateException(Internals.UNSUPPORTED);
            }
            Internals.methodField();
            Copies.install(toolkit);
            proven = true;
        }
    }

    static void gateNow(Gate gate, Toolkit toolkit) {
        update(toolkit, tools -> {
            tools.replaceAll((name, tool) -> GatedTool.of(gate, tool));
            return tools;
        });
    }

    static void gateFromNowOn(Gate gate, Toolkit toolkit) {
        update(toolkit, tools -> {
            GatingMap map = tools instanceof GatingMap gating ? gating : new GatingMap();
            if (map.gates.add(gate)) {
                Map.copyOf(tools).forEach(map::put);
                Copies.mark(toolkit, gate);
            }
            return map;
        });
    }

    @SuppressWarnings("unchecked")
    private static void update(Toolkit toolkit, UnaryOperator<Map<String, AgentTool>> change) {
        Object registry = read(field(Toolkit.class, "toolRegistry"), toolkit);
        Field tools = field(registry.getClass(), "tools");
        synchronized (registry) {
            write(tools, registry, change.apply((Map<String, AgentTool>) read(tools, registry)));
        }
    }

    @SuppressWarnings("serial")
    private static final class GatingMap extends ConcurrentHashMap<String, AgentTool> {
        final Set<Gate> gates = new CopyOnWriteArraySet<>();

        @Override
        public AgentTool put(String name, AgentTool tool) {
            AgentTool gated = tool;
            for (Gate gate : gates) {
                gated = GatedTool.of(gate, gated);
            }
            return super.put(name, gated);
        }

        /** Whoever calls {@link Toolkit#removeToolIfSame} holds the tool as it was before it was gated. */
        @Override
        public boolean remove(Object name, Object tool) {
            AgentTool held = get(name);
            return held != null
                    && (held.equals(tool) || GatedTool.innermost(held).equals(tool))
                    && super.remove(name, held);
        }
    }
}
