package io.github.approvalfsm.gate;

import io.github.approvalfsm.model.ApprovalRequest;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Says which tool calls run unasked, which never run, and how the others are asked. It is immutable: each method
 * returns a new policy. A tool's name is the one that the model sees, and must match exactly.
 *
 * <p>Where several rules match a call, the first of these applies, in whatever order they were added:
 *
 * <ol>
 *   <li>{@code deny} or {@code denyIf};
 *   <li>{@code allowIf} with the tool's name;
 *   <li>{@code ask};
 *   <li>{@code allow}, or {@code allowIf} without a name.
 * </ol>
 *
 * <p>A call that no rule matches is asked. Rules run on the thread that calls the tool, so several may run at once. If
 * one throws, the call is denied.
 */
public final class ToolPolicy {
    /** What a rule does. An earlier constant wins over a later one. */
    enum Effect {
        DENY,
        EXEMPT,
        ASK,
        ALLOW
    }

    private record Rule(Effect effect, Predicate<ToolCall> matches) {}

    private final List<Rule> rules;
    private final BiConsumer<ToolCall, ApprovalRequest.Builder> everyRequest;
    private final BiConsumer<ToolCall, ApprovalRequest.Builder> namedRequests;

    private ToolPolicy(
            List<Rule> rules,
            BiConsumer<ToolCall, ApprovalRequest.Builder> everyRequest,
            BiConsumer<ToolCall, ApprovalRequest.Builder> namedRequests) {
        this.rules = rules;
        this.everyRequest = everyRequest;
        this.namedRequests = namedRequests;
    }

    /** Returns the policy that asks the run's approvers about every call. */
    public static ToolPolicy askAlways() {
        return askAlways((call, request) -> {});
    }

    /** Returns a policy that asks about every call, and lets {@code step} add to each request before any other rule. */
    public static ToolPolicy askAlways(BiConsumer<ToolCall, ApprovalRequest.Builder> step) {
        return new ToolPolicy(List.of(), Objects.requireNonNull(step, "step is null"), (call, request) -> {});
    }

    /** Runs these tools without asking. */
    public ToolPolicy allow(String... tools) {
        return with(Effect.ALLOW, named(tools));
    }

    /** Runs a call of {@code tool} without asking if it meets the condition, even if {@link #ask} names the tool. */
    public ToolPolicy allowIf(String tool, Predicate<ToolCall> condition) {
        return with(Effect.EXEMPT, named(tool).and(checked(condition)));
    }

    /** Runs a call without asking if it meets the condition, unless {@link #ask} names its tool. */
    public ToolPolicy allowIf(Predicate<ToolCall> condition) {
        return with(Effect.ALLOW, checked(condition));
    }

    /** Never runs these tools, and asks nobody. */
    public ToolPolicy deny(String... tools) {
        return with(Effect.DENY, named(tools));
    }

    /** Never runs a call of {@code tool} that meets the condition. */
    public ToolPolicy denyIf(String tool, Predicate<ToolCall> condition) {
        return with(Effect.DENY, named(tool).and(checked(condition)));
    }

    /** Never runs a call that meets the condition. */
    public ToolPolicy denyIf(Predicate<ToolCall> condition) {
        return with(Effect.DENY, checked(condition));
    }

    /**
     * Asks about {@code tool}, and lets {@code step} add to the request, which holds the tool and its arguments
     * already. Several steps for one tool run in the order in which they were added.
     */
    public ToolPolicy ask(String tool, BiConsumer<ToolCall, ApprovalRequest.Builder> step) {
        Objects.requireNonNull(step, "step is null");
        Predicate<ToolCall> matches = named(tool);
        return new ToolPolicy(with(Effect.ASK, matches).rules, everyRequest, namedRequests.andThen((call, request) -> {
            if (matches.test(call)) {
                step.accept(call, request);
            }
        }));
    }

    Effect effectOn(ToolCall call) {
        for (Effect effect : Effect.values()) {
            if (rules.stream().anyMatch(rule -> rule.effect == effect && rule.matches.test(call))) {
                return effect;
            }
        }
        return Effect.ASK;
    }

    ApprovalRequest requestFor(ToolCall call) {
        ApprovalRequest.Builder request = call.toRequest();
        everyRequest.andThen(namedRequests).accept(call, request);
        return request.build();
    }

    private ToolPolicy with(Effect effect, Predicate<ToolCall> matches) {
        List<Rule> more = Stream.concat(rules.stream(), Stream.of(new Rule(effect, matches)))
                .toList();
        return new ToolPolicy(more, everyRequest, namedRequests);
    }

    private static Predicate<ToolCall> checked(Predicate<ToolCall> condition) {
        return Objects.requireNonNull(condition, "condition is null");
    }

    private static Predicate<ToolCall> named(String... tools) {
        List<String> names = Stream.of(tools)
                .map(tool -> Objects.requireNonNull(tool, "tool is null").strip())
                .toList();
        if (names.contains("")) {
            throw new IllegalArgumentException("tool is blank");
        }
        return call -> names.contains(call.tool());
    }
}
