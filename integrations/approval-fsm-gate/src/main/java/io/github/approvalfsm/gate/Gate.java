package io.github.approvalfsm.gate;

import io.github.approvalfsm.ApprovalRun;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** A policy, and the tools that it has been put in front of. Each framework's gate has one. Any thread may use it. */
public final class Gate {
    /** The key under which a framework's context carries the {@link ApprovalRun}. */
    public static final String RUN = "approvalRun";

    /**
     * A keyword to set to true at the top of a schema from which a framework may have dropped the defaults. A rule then
     * cannot read an argument that was left out, unless the schema still has its default. See {@link ToolCall}.
     */
    public static final String DEFAULTS_UNKNOWN = "x-defaults-unknown";

    /**
     * A keyword to set to true in the schema of a value whose type a framework may have dropped. Unless such a value is
     * plain text, the card says that it is unchecked, and a rule cannot read it. See {@link ToolCall}.
     */
    public static final String TYPE_UNKNOWN = "x-type-unknown";

    final ToolPolicy policy;

    /** Only the names that a rule has are kept, so tools that come and go do not make it grow. */
    final Set<String> knownTools = ConcurrentHashMap.newKeySet();

    /** Makes a gate that applies {@code policy}. */
    public Gate(ToolPolicy policy) {
        this.policy = Objects.requireNonNull(policy, "policy is null");
    }

    /**
     * Returns the way in for one tool's calls. It is cheap, so call it for all of an agent's tools before the first
     * call enters: a rule that names none of them is taken for a misspelling of a similar name.
     *
     * @param name the tool's name, as the model sees it
     * @param schema the JSON Schema that the tool publishes for its arguments; blank if it takes none
     */
    public ToolGate forTool(String name, String schema) {
        Objects.requireNonNull(schema, "schema is null");
        return register(name, schema, false);
    }

    /** Returns the way in for a tool whose arguments are not declared anywhere, so that it takes any. */
    public ToolGate forTool(String name) {
        return forTool(name, Arguments.ANY);
    }

    /**
     * Returns the way in for {@link AskUser}, and for no other tool of that name. Unless the policy denies a call, it
     * becomes a question. No tool runs: {@link Passage#begin} gives the answer, as the call's result.
     */
    public ToolGate forQuestions() {
        return register(AskUser.NAME, AskUser.SCHEMA, true);
    }

    private ToolGate register(String name, String schema, boolean asksQuestions) {
        if (policy.names(Objects.requireNonNull(name, "name is null"))) {
            knownTools.add(name);
        }
        return new ToolGate(this, name, schema, DeclaredType.ANY, asksQuestions, UnaryOperator.identity());
    }
}
