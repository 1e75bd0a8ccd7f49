package io.github.approvalfsm.gate;

import io.github.approvalfsm.gate.ToolPolicy.Effect;
import io.github.approvalfsm.model.ApprovalRequest;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a {@link ToolPolicy}'s method added.
 *
 * @param name how the audit trail names it, such as {@code rule 2, deny("fetch")}
 * @param tools null if it is for all tools
 * @param because empty if the host gave no explanation
 */
record Rule(
        String name,
        Kind kind,
        @Nullable List<String> tools,
        Predicate<ToolCall> condition,
        BiConsumer<ToolCall, ApprovalRequest.Builder> step,
        String because) {

    /** An earlier kind wins over a later one. An offer of a grant only adds to a request, so it wins over none. */
    enum Kind {
        DENY(Effect.DENY),
        EXEMPT(Effect.ALLOW),
        ASK(Effect.ASK),
        ALLOW(Effect.ALLOW),
        OFFER(Effect.ASK);

        final Effect effect;

        Kind(Effect effect) {
            this.effect = effect;
        }
    }

    Rule explained(String text) {
        return new Rule(name, kind, tools, condition, step, text);
    }

    boolean names(String tool) {
        return tools != null && tools.contains(tool);
    }

    boolean covers(String tool) {
        return tools == null || tools.contains(tool);
    }

    boolean isMetBy(ToolCall call) {
        try {
            return condition.test(tools == null ? call : call.forNamedRule());
        } catch (ToolCall.UnknownValue unknown) {
            if (restricts()) {
                throw unknown;
            }
            return false;
        }
    }

    boolean restricts() {
        return kind == Kind.DENY || kind == Kind.ASK;
    }

    /** Returns the audit trail's reason for a call that this rule allowed or denied. */
    String reason() {
        return "the policy " + (kind == Kind.DENY ? "denies" : "allows") + " it by " + name
                + (because.isEmpty() ? "" : ": " + because);
    }
}
