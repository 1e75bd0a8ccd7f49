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
 *
 * <p>Reading a value throws {@link IllegalArgumentException} if the gate cannot know what the tool makes of it. That is
 * so for a Java primitive that was left out, and where LangChain4j's MCP client has dropped a default or a type. A rule
 * that allows does not apply in that case. For any other, the call is refused and the model is told why.
 */
public final class ToolCall {
    private static final String FEISHU_MESSAGE = "om_";

    /** Thrown when a rule cannot work as it was written. Its message quotes no value, so it may be logged. */
    static final class FaultyRule extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        FaultyRule(String message) {
            super(message);
        }
    }

    /** Thrown when a rule reads a value of which the gate cannot know what the tool makes. The message is for the model. */
    static final class UnknownValue extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        UnknownValue(String message) {
            super(message);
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

    /**
     * Returns the id of the run's chat, even if the run's cards go to a thread there.
     *
     * @throws IllegalArgumentException if the run was opened on a Feishu message that the messenger never received, since
     *     such an id does not tell its chat. The call is denied then.
     */
    public String chat() {
        if (chat.startsWith(FEISHU_MESSAGE)) {
            throw new FaultyRule("a rule reads the chat, but the run was opened on a message whose chat is unknown;"
                    + " open it on the chat");
        }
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
        return mapOf(arguments.forRules(), "");
    }

    /**
     * Returns one value as text: a string as it is, and anything else as JSON. A number has no trailing zeros. It is the
     * empty string if the value is null, or if the call has no such argument and the schema gives no default.
     *
     * @throws IllegalArgumentException in a rule that names the tool, if the tool does not declare the argument. The
     *     call is denied then.
     */
    public String argument(String name) {
        checkReadable(arguments.forRules(), "", name);
        checkKnownUnder(ArgumentReader.pathOf("", name));
        JsonNode value = arguments.forRules().path(name);
        if (value.isMissingNode() || value.isNull()) {
            return "";
        }
        return value.isTextual() ? value.asText() : Json.write(value);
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

    private void checkReadable(JsonNode object, String path, String name) {
        if (refusesUndeclared && path.isEmpty() && !arguments.declares().test(name)) {
            throw new FaultyRule(
                    "a rule for " + tool + " reads the argument \"" + name + "\", which that tool does not declare");
        }
        String child = ArgumentReader.pathOf(path, name);
        if (!object.hasNonNull(name) && arguments.unset().contains(child)) {
            throw unset(child);
        }
        checkNoneUnchecked(child);
    }

    private void checkKnownUnder(String parent) {
        arguments.unset().stream()
                .filter(path -> isUnder(parent, path))
                .findFirst()
                .ifPresent(path -> {
                    throw unset(path);
                });
    }

    private void checkNoneUnchecked(String parent) {
        arguments.unchecked().stream()
                .filter(path -> isUnder(parent, path))
                .findFirst()
                .ifPresent(path -> {
                    throw new UnknownValue(
                            path + " cannot be checked, because its type is missing from the tool's schema here."
                                    + " Leave it out, or give it as plain text");
                });
    }

    private static UnknownValue unset(String path) {
        return new UnknownValue(path + " must be given a value, because the call cannot be checked without it");
    }

    private static boolean isUnder(String parent, String path) {
        return parent.isEmpty() || (path + ".").startsWith(parent + ".") || path.startsWith(parent + "[");
    }

    private Map<String, @Nullable Object> mapOf(JsonNode object, String path) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (var field : object.properties()) {
            values.put(field.getKey(), plain(field.getValue(), ArgumentReader.pathOf(path, field.getKey())));
        }
        return new AbstractMap<>() {
            @Override
            public Set<Entry<String, @Nullable Object>> entrySet() {
                checkNoneUnchecked(path);
                return Collections.unmodifiableMap(values).entrySet();
            }

            @Override
            public @Nullable Object get(@Nullable Object name) {
                return containsKey(name) ? values.get(name) : null;
            }

            @Override
            public boolean containsKey(@Nullable Object name) {
                checkReadable(object, path, String.valueOf(name));
                return values.containsKey(name);
            }
        };
    }

    private @Nullable Object plain(JsonNode value, String path) {
        if (value.isArray()) {
            List<@Nullable Object> list = new ArrayList<>();
            value.forEach(item -> list.add(plain(item, path + "[]")));
            return Collections.unmodifiableList(list);
        }
        if (value.isFloatingPointNumber()) {
            return value.doubleValue();
        }
        return value.isObject() ? mapOf(value, path) : Json.MAPPER.convertValue(value, Object.class);
    }
}
