package io.github.approvalfsm.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import io.github.approvalfsm.gate.Gate;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An invocation's parameters without the run. It is a view, because tools use the parameters to talk to each other. */
final class Parameters extends InvocationParameters {
    private final Map<String, Object> view;

    private Parameters(Map<String, Object> shared) {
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

    static @Nullable Object runIn(InvocationContext context) {
        InvocationParameters parameters = context.invocationParameters();
        return parameters == null ? null : parameters.get(Gate.RUN);
    }

    /** A subclass of the host's own is left as it is, since a tool may ask for it by its type. */
    static InvocationContext withoutRun(InvocationContext context) {
        InvocationParameters parameters = context.invocationParameters();
        return parameters.getClass() == InvocationParameters.class
                ? context.toBuilder()
                        .invocationParameters(new Parameters(parameters.asMap()))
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
        return (T) view.get(key);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> T getOrDefault(String key, T defaultValue) {
        return (T) view.getOrDefault(key, defaultValue);
    }

    @Override
    public <T> void put(String key, T value) {
        view.put(key, value);
    }

    @Override
    public boolean containsKey(String key) {
        return view.containsKey(key);
    }

    @Override
    public String toString() {
        return "InvocationParameters" + view;
    }
}
