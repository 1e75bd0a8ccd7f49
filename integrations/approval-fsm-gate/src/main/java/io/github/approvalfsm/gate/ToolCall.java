package io.github.approvalfsm.gate;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.model.Origin;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One call of a tool, as a {@link ToolPolicy} sees it. An argument that the model left out has the default that the
 * tool's schema gives it, if there is one. It is immutable.
 */
public final class ToolCall {
    /** Thrown when a rule for one tool reads an argument that this tool cannot have, which is usually a misspelling. */
    static final class UndeclaredArgument extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        UndeclaredArgument(String tool, @Nullable Object name) {
            super("a rule for " + tool + " reads the argument \"" + name + "\", which that tool does not declare");
        }
    }

    private final String tool;
    private final Arguments arguments;
    private final String chat;
    private final Origin origin;
    private final boolean refusesUndeclared;

    ToolCall(String tool, Arguments arguments, String chat, Origin origin, boolean refusesUndeclared) {
        this.tool = Objects.requireNonNull(tool, "tool is null");
        this.arguments = arguments;
        this.chat = Objects.requireNonNull(chat, "chat is null");
        this.origin = Objects.requireNonNull(origin, "origin is null");
        this.refusesUndeclared = refusesUndeclared;
    }

    /**
     * Makes a call with which to test a policy. Its tool takes any argument, its chat is empty and its origin unknown.
     *
     * @throws IllegalArgumentException if {@code json} is no JSON object
     */
    public static ToolCall of(String tool, String json) {
        return of(tool, Arguments.ANY, json);
    }

    /**
     * Makes a call with which to test a policy, read by the tool's JSON Schema as a gate would read it.
     *
     * @throws IllegalArgumentException if a gate would refuse the arguments
     */
    public static ToolCall of(String tool, String schema, String json) {
        return new ToolCall(tool, Arguments.read(schema, json, Map.of()), "", Origin.unknown(), false);
    }

    /** Returns the same call, made in a run with this chat and origin. */
    public ToolCall in(String chat, Origin origin) {
        return new ToolCall(tool, arguments, chat, origin, refusesUndeclared);
    }

    /** Returns the tool's name, as the model sees it. */
    public String tool() {
        return tool;
    }

    /** Returns the chat that the run was opened in. */
    public String chat() {
        return chat;
    }

    /** Returns the run's title and requester, as far as the host gave them. */
    public Origin origin() {
        return origin;
    }

    /**
     * Returns the values by name. Each is a string, a number, a boolean, null, or a list or map of those. Looking up a
     * name is checked as in {@link #argument}.
     */
    public Map<String, @Nullable Object> arguments() {
        Map<String, @Nullable Object> values = plainMap(arguments.forRules());
        return new AbstractMap<>() {
            @Override
            public Set<Entry<String, @Nullable Object>> entrySet() {
                return values.entrySet();
            }

            @Override
            public @Nullable Object get(@Nullable Object name) {
                checkDeclared(name);
                return values.get(name);
            }

            @Override
            public boolean containsKey(@Nullable Object name) {
                checkDeclared(name);
                return values.containsKey(name);
            }
        };
    }

    /**
     * Returns one value as text: a string as it is, and anything else as JSON. It is the empty string if the call has
     * no such argument and the schema gives no default.
     *
     * @throws IllegalArgumentException in a rule that names the tool, if the tool does not declare the argument. The
     *     call is denied then.
     */
    public String argument(String name) {
        checkDeclared(name);
        JsonNode value = arguments.forRules().path(name);
        return value.isTextual() || value.isMissingNode() ? value.asText() : Json.write(value);
    }

    @Override
    public String toString() {
        return "ToolCall[" + tool + "]";
    }

    Arguments read() {
        return arguments;
    }

    /** A rule for all tools may look for any argument, but one that names its tool should know that tool's. */
    ToolCall forNamedRule() {
        return new ToolCall(tool, arguments, chat, origin, true);
    }

    boolean repeats(ToolCall other) {
        return tool.equals(other.tool) && arguments.forRules().equals(other.arguments.forRules());
    }

    private void checkDeclared(@Nullable Object name) {
        if (refusesUndeclared && !arguments.declares().test(String.valueOf(name))) {
            throw new UndeclaredArgument(tool, name);
        }
    }

    private static Map<String, @Nullable Object> plainMap(JsonNode object) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        object.properties().forEach(field -> map.put(field.getKey(), plain(field.getValue())));
        return Collections.unmodifiableMap(map);
    }

    private static @Nullable Object plain(JsonNode value) {
        if (value.isArray()) {
            List<@Nullable Object> list = new ArrayList<>();
            value.forEach(item -> list.add(plain(item)));
            return Collections.unmodifiableList(list);
        }
        if (value.isFloatingPointNumber()) {
            return value.doubleValue();
        }
        return value.isObject() ? plainMap(value) : Json.MAPPER.convertValue(value, Object.class);
    }
}
