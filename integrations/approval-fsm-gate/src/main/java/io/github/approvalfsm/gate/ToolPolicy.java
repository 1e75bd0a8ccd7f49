package io.github.approvalfsm.gate;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which tool calls run unasked, which never run, and how the others are asked. It is immutable: each method
 * returns a new policy. A tool's name is the one that the model sees, and must match exactly. A name that no
 * tool can have, such as one with a wildcard, a comma or a space, is refused with an {@link IllegalArgumentException}.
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
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}_$@][\\p{L}\\p{M}\\p{N}_$@.:/-]*");

    /** What a policy does with a call. */
    public enum Effect {
        /** The call runs unasked. */
        ALLOW,
        /** A person decides. */
        ASK,
        /** The call never runs, and nobody is asked. */
        DENY
    }

    /** An earlier kind of rule wins over a later one. */
    private enum Kind {
        DENY(Effect.DENY),
        EXEMPT(Effect.ALLOW),
        ASK(Effect.ASK),
        ALLOW(Effect.ALLOW);

        private final Effect effect;

        Kind(Effect effect) {
            this.effect = effect;
        }
    }

    /** A rule without a tool is for all tools. */
    private record Rule(
            Kind kind,
            @Nullable String tool,
            Predicate<ToolCall> condition,
            BiConsumer<ToolCall, ApprovalRequest.Builder> step) {
        Rule(Kind kind, @Nullable String tool, Predicate<ToolCall> condition) {
            this(kind, tool, Objects.requireNonNull(condition, "condition is null"), (call, request) -> {});
        }

        boolean covers(String name) {
            return tool == null || tool.equals(name);
        }

        boolean matches(ToolCall call) {
            try {
                return covers(call.tool()) && condition.test(tool == null ? call : call.forNamedRule());
            } catch (ToolCall.UnknownValue unknown) {
                if (restricts()) {
                    throw unknown;
                }
                return false;
            }
        }

        boolean restricts() {
            return kind.effect != Effect.ALLOW;
        }
    }

    private final List<Rule> rules;
    private final BiConsumer<ToolCall, ApprovalRequest.Builder> everyRequest;

    private ToolPolicy(List<Rule> rules, BiConsumer<ToolCall, ApprovalRequest.Builder> everyRequest) {
        this.rules = rules;
        this.everyRequest = everyRequest;
    }

    /** Returns the policy that asks the run's approvers about every call. */
    public static ToolPolicy askAlways() {
        return askAlways((call, request) -> {});
    }

    /** Returns a policy that asks about every call, and lets {@code step} add to each request before any other rule. */
    public static ToolPolicy askAlways(BiConsumer<ToolCall, ApprovalRequest.Builder> step) {
        return new ToolPolicy(List.of(), Objects.requireNonNull(step, "step is null"));
    }

    /**
     * Runs these tools without asking. Unless a rule that denies or asks could apply to one of them too, its calls reach
     * it exactly as the model wrote them.
     */
    public ToolPolicy allow(String... tools) {
        return withEach(Kind.ALLOW, tools);
    }

    /** Runs a call of {@code tool} without asking if it meets the condition, even if {@link #ask} names the tool. */
    public ToolPolicy allowIf(String tool, Predicate<ToolCall> condition) {
        return with(new Rule(Kind.EXEMPT, checked(tool), condition));
    }

    /** Runs a call without asking if it meets the condition, unless {@link #ask} names its tool. */
    public ToolPolicy allowIf(Predicate<ToolCall> condition) {
        return with(new Rule(Kind.ALLOW, null, condition));
    }

    /** Never runs these tools, and asks nobody. */
    public ToolPolicy deny(String... tools) {
        return withEach(Kind.DENY, tools);
    }

    /** Never runs a call of {@code tool} that meets the condition. */
    public ToolPolicy denyIf(String tool, Predicate<ToolCall> condition) {
        return with(new Rule(Kind.DENY, checked(tool), condition));
    }

    /** Never runs a call that meets the condition. */
    public ToolPolicy denyIf(Predicate<ToolCall> condition) {
        return with(new Rule(Kind.DENY, null, condition));
    }

    /**
     * Asks about {@code tool}, and lets {@code step} add to the request, which holds the tool and its arguments
     * already. Several steps for one tool run in the order in which they were added. A step may name other
     * approvers, but keeps the count and the {@code exceptRequester} of the run and of earlier steps. If the last names
     * too few people for that count, the call is denied.
     */
    public ToolPolicy ask(String tool, BiConsumer<ToolCall, ApprovalRequest.Builder> step) {
        return with(new Rule(Kind.ASK, checked(tool), call -> true, Objects.requireNonNull(step, "step is null")));
    }

    /**
     * Applies the rules to a call, such as one that a test made with {@link ToolCall#of}. If a rule throws, so does
     * this, and a gate denies the call.
     */
    public Effect effectOn(ToolCall call) {
        for (Kind kind : Kind.values()) {
            if (rules.stream().anyMatch(rule -> rule.kind == kind && rule.matches(call))) {
                return kind.effect;
            }
        }
        return Effect.ASK;
    }

    /** Returns the request that a gate would ask about the call, after all steps, in a run that requires one person. */
    public ApprovalRequest requestFor(ToolCall call) {
        return requestFor(call, 1);
    }

    ApprovalRequest requestFor(ToolCall call, int requiredByRun) {
        ApprovalRequest.Builder request = ReadableArguments.toRequest(call.tool(), call.read());
        List<Approvers> named = new ArrayList<>();
        everyRequest.accept(call, request);
        request.build().approvers().ifPresent(named::add);
        for (Rule rule : rules) {
            if (rule.kind == Kind.ASK && rule.covers(call.tool())) {
                rule.step.accept(call.forNamedRule(), request);
                request.build().approvers().ifPresent(named::add);
            }
        }
        if (!named.isEmpty()) {
            request.approvers(lastAtStrictest(named, requiredByRun, call.tool()));
        }
        // This comes last, so that a step which sets the details cannot hide what was left out.
        String details = call.read().remarks() + "\n" + request.build().details();
        return request.details(details.strip()).build();
    }

    /** The run's own {@code exceptRequester} needs no keeping here, since it binds every request. */
    private static Approvers lastAtStrictest(List<Approvers> named, int requiredByRun, String tool) {
        Approvers last = named.get(named.size() - 1);
        int required = named.stream().mapToInt(Approvers::required).reduce(requiredByRun, Math::max);
        try {
            Approvers enough = last.requiring(required);
            return named.stream().anyMatch(Approvers::excludesRequester) ? enough.exceptRequester() : enough;
        } catch (IllegalArgumentException tooFew) {
            throw new ToolCall.FaultyRule("the run or a step for " + tool + " requires " + required
                    + " people, and the last step names only " + last.ids().size());
        }
    }

    /**
     * Returns every tool name that a rule has. Whoever knows all of an agent's tools in advance can then refuse a name
     * that would never match.
     */
    public Set<String> namedTools() {
        return rules.stream().flatMap(rule -> Stream.ofNullable(rule.tool)).collect(Collectors.toUnmodifiableSet());
    }

    boolean names(String tool) {
        return rules.stream().anyMatch(rule -> tool.equals(rule.tool));
    }

    /** Returns whether the tool is allowed whatever its arguments are, so that nobody needs to read them. */
    boolean alwaysAllows(String tool) {
        return rules.stream().anyMatch(rule -> rule.kind == Kind.ALLOW && tool.equals(rule.tool))
                && rules.stream().noneMatch(rule -> rule.restricts() && rule.covers(tool));
    }

    /** Returns the name in a rule that denies or asks, names no known tool, and was probably meant for this one. */
    Optional<String> nearMissOf(String tool, Set<String> knownTools) {
        if (names(tool)) {
            return Optional.empty();
        }
        return rules.stream()
                .filter(Rule::restricts)
                .flatMap(rule -> Stream.ofNullable(rule.tool))
                .filter(name -> !knownTools.contains(name) && (endsWithName(tool, name) || endsWithName(name, tool)))
                .findFirst();
    }

    /** A framework may add a prefix to a name, and change its letter case and its separators. */
    private static boolean endsWithName(String whole, String name) {
        List<String> words = wordsOf(whole);
        String ending = String.join("", wordsOf(name));
        return IntStream.range(0, words.size())
                .anyMatch(from ->
                        String.join("", words.subList(from, words.size())).equals(ending));
    }

    private static List<String> wordsOf(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        return List.of(plain.split("[^\\p{L}\\p{N}]+"));
    }

    private ToolPolicy withEach(Kind kind, String... tools) {
        ToolPolicy policy = this;
        for (String tool : tools) {
            policy = policy.with(new Rule(kind, checked(tool), call -> true));
        }
        return policy;
    }

    private ToolPolicy with(Rule rule) {
        return new ToolPolicy(Stream.concat(rules.stream(), Stream.of(rule)).toList(), everyRequest);
    }

    private static String checked(String tool) {
        if (Objects.requireNonNull(tool, "tool is null").isBlank()) {
            throw new IllegalArgumentException("tool is blank");
        }
        if (!NAME.matcher(tool.strip()).matches()) {
            throw new IllegalArgumentException(
                    "\"" + tool + "\" can never match, because a rule takes one exact name and"
                            + " no pattern or list. Give each name by itself, or a condition such as"
                            + " denyIf(call -> call.tool().startsWith(\"kube\"))");
        }
        return tool.strip();
    }
}
