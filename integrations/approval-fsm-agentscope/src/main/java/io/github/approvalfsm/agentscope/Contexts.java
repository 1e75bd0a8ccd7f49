package io.github.approvalfsm.agentscope;

import io.agentscope.core.agent.RuntimeContext;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Finds the run in a runtime context, and keeps it from tools. */
final class Contexts {
    private Contexts() {}

    /** A toolkit that has a default context hands on the caller's only as a store within another. */
    @SuppressWarnings({"deprecation", "removal"})
    static @Nullable ApprovalRun runIn(@Nullable RuntimeContext context) {
        return context == null ? null : context.asToolExecutionContext().get(Gate.RUN, ApprovalRun.class);
    }

    /** Gives the tool a copy that lacks the run. What the tool stores there still reaches the caller and later tools. */
    static <T> Mono<T> withoutRun(RuntimeContext context, Function<RuntimeContext, Mono<T>> tool) {
        RuntimeContext copy = RuntimeContext.builder(context).build();
        Internals.shareTypedValues(context, copy);
        Map<String, Object> values = copy.getExtra();
        values.remove(Gate.RUN);
        Map<String, Object> before = Map.copyOf(values);
        return tool.apply(copy).doOnTerminate(() -> {
            before.keySet().stream().filter(key -> !values.containsKey(key)).forEach(context.getExtra()::remove);
            values.forEach((key, value) -> {
                if (!value.equals(before.get(key))) {
                    context.put(key, value);
                }
            });
        });
    }
}
