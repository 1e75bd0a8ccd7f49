package io.github.approvalfsm.agentscope;

import static io.github.approvalfsm.agentscope.Internals.field;
import static io.github.approvalfsm.agentscope.Internals.read;
import static io.github.approvalfsm.agentscope.Internals.write;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.AgentBase;
import io.agentscope.core.model.GenerateOptions;
import io.agentscope.core.tool.Toolkit;
import io.agentscope.core.tool.ToolkitConfig;
import io.github.approvalfsm.gate.Gate;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Gates the copies of a gated agent before they act. A copy inherits no middleware and no hook, so only a hook that
 * AgentScope gives to every new agent can reach it. It knows a copy by the two objects that it shares with its
 * original, the generate options and the toolkit's config, and changes nothing in any other agent.
 */
@SuppressWarnings({"deprecation", "removal"}) // There is no such thing as middleware for every agent.
final class Copies implements io.agentscope.core.hook.Hook {
    /** The gates by those objects, which are compared by identity. */
    private static final Map<Object, Set<Gate>> GATES = Collections.synchronizedMap(new WeakHashMap<>());

    /** Takes a marked toolkit, on which it proves that this version's copies keep the mark. */
    static void install(Toolkit marked) {
        field(ReActAgent.Builder.class, "generateOptions");
        if (gatesOf(configOf(marked.copy())).isEmpty()) {
            throw new IllegalStateException(Internals.UNSUPPORTED);
        }
        AgentBase.addSystemHook(new Copies());
    }

    static void mark(Toolkit toolkit, Gate gate) {
        mark(field(Toolkit.class, "config"), toolkit, ToolkitConfig.builder().build(), gate);
    }

    static void mark(ReActAgent.Builder builder, Gate gate) {
        mark(
                field(ReActAgent.Builder.class, "generateOptions"),
                builder,
                GenerateOptions.builder().build(),
                gate);
    }

    /** Puts {@code own} in a field, with the same settings, since the host may give what is there to ungated agents. */
    private static void mark(Field field, Object owner, Object own, Gate gate) {
        Object shared = read(field, owner);
        for (Field setting : own.getClass().getDeclaredFields()) {
            if (shared != null && !Modifier.isStatic(setting.getModifiers())) {
                write(setting, own, read(setting, shared));
            }
        }
        Set<Gate> gates = new LinkedHashSet<>(gatesOf(shared));
        gates.add(gate);
        GATES.put(own, gates);
        write(field, owner, own);
    }

    @Override
    public <T extends io.agentscope.core.hook.HookEvent> Mono<T> onEvent(T event) {
        if (event.getType().name().startsWith("PRE_") && event.getAgent() instanceof ReActAgent agent) {
            Toolkit toolkit = agent.getToolkit();
            gatesOf(configOf(toolkit)).forEach(gate -> Toolkits.gateFromNowOn(gate, toolkit));
            gatesOf(agent.getGenerateOptions()).forEach(gate -> Toolkits.gateFromNowOn(gate, toolkit));
        }
        return Mono.just(event);
    }

    private static Set<Gate> gatesOf(@Nullable Object mark) {
        return GATES.getOrDefault(mark, Set.of());
    }

    private static Object configOf(Toolkit toolkit) {
        return read(field(Toolkit.class, "config"), toolkit);
    }
}
