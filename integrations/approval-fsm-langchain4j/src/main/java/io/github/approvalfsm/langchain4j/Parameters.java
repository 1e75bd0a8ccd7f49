package io.github.approvalfsm.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An invocation's parameters, in which the run is found by its key but is not listed. So a sub-agent that is handed them
 * asks in the same run, while a host that copies them into the {@code _meta} of an MCP call sends nothing of ours. The
 * other entries are a view, because tools use the parameters to talk to each other.
 */
final class Parameters extends InvocationParameters {
    private final Map<String, Object> view;
    private final Object run;
    private final boolean closesRun;

    /** Completes if the invocation whose tool was given these parameters fails or is cancelled. */
    private final CompletableFuture<?> givenUp;

    private Parameters(Map<String, Object> shared, Object run, boolean closesRun, CompletableFuture<?> givenUp) {
        this.run = run;
        this.closesRun = closesRun;
        this.givenUp = givenUp;
        view = new AbstractMap<>() {
            @Override
            public Set<Entry<String, Object>> entrySet() {
                return shared.entrySet().stream()
                        .filter(entry -> !entry.getKey().equals(Gate.RUN))
                        .collect(Collectors.toUnmodifiableSet());
            }

            @Override
            public @Nullable Object put(String key, Object value) {
                return shared.put(key, value);
            }

            @Override
            public @Nullable Object remove(Object key) {
                return shared.remove(key);
            }
        };
    }

    static InvocationParameters closing(ApprovalRun run) {
        return new Parameters(new ConcurrentHashMap<>(), run, true, new CompletableFuture<>());
    }

    static @Nullable Object runIn(InvocationContext context) {
        InvocationParameters parameters = context.invocationParameters();
        return parameters == null ? null : parameters.get(Gate.RUN);
    }

    /** Returns the run that was handed over to this invocation, to be closed when it ends. */
    static Optional<ApprovalRun> runToClose(InvocationContext context) {
        return context.invocationParameters() instanceof Parameters ours && ours.closesRun
                ? Optional.of((ApprovalRun) ours.run)
                : Optional.empty();
    }

    /** Returns a future that completes if this invocation is a sub-agent's, and the agent above it is given up. */
    static CompletableFuture<?> parentGivenUp(InvocationContext context) {
        return context.invocationParameters() instanceof Parameters ours ? ours.givenUp : new CompletableFuture<>();
    }

    /** Returns the context for a tool. A subclass of the host's own stays, since the tool may ask for it by its type. */
    static InvocationContext forTool(InvocationContext context, CompletableFuture<?> givenUp) {
        InvocationParameters parameters = context.invocationParameters();
        return parameters instanceof Parameters || parameters.getClass() == InvocationParameters.class
                ? context.toBuilder()
                        .invocationParameters(
                                new Parameters(parameters.asMap(), parameters.get(Gate.RUN), false, givenUp))
                        .build()
                : context;
    }

    @Override
    public Map<String, Object> asMap() {
        return view;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The signature is LangChain4j's.
    public <T> @Nullable T get(String key) {
        return (T) (key.equals(Gate.RUN) ? run : view.get(key));
    }

    @Override
    public <T> T getOrDefault(String key, T defaultValue) {
        return containsKey(key) ? Objects.requireNonNull(get(key)) : defaultValue;
    }

    @Override
    public <T> void put(String key, T value) {
        view.put(key, value);
    }

    @Override
    public boolean containsKey(String key) {
        return key.equals(Gate.RUN) || view.containsKey(key);
    }

    @Override
    public String toString() {
        return "InvocationParameters" + view;
    }
}
