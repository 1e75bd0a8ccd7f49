package io.github.approvalfsm.gate;

import io.github.approvalfsm.gate.Rule.Kind;
import io.github.approvalfsm.model.ApprovalRequest;
import java.text.Normalizer;
import java.time.Duration;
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
 *
 * <p>The audit trail names the rule that allowed or denied a call by its place in the policy and as it was written, as
 * in {@code rule 2, deny("fetch")}. A condition appears there as its {@code toString()}, if it has one of its own.
 */
public final class ToolPolicy {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}_$@][\\p{L}\\p{M}\\p{N}_$@.:/-]*");

    /** These two fit together into the reason of an audit event, so that neither crowds the other out. */
    private static final int LONGEST_EXPLANATION = 500;

    private static final int LONGEST_NAME = 450;

    /** What a policy does with a call. */
    public enum Effect {
        /** The call runs unasked. */
        ALLOW,
        /** A person decides. */
        ASK,
        /** The call never runs, and nobody is asked. */
        DENY
    }

    private final List<Rule> rules;
    private final BiConsumer<ToolCall, ApprovalRequest.Builder> everyRequest;

    private ToolPolicy(List<Rule> rules, BiConsumer<ToolCall, ApprovalRequest.Builder> everyRequest) {
        this.rules = rules;
        this.everyRequest = everyRequest;
    }

    /** Returns the policy that asks the run's approvers about every call. */
    public static ToolPolicy askAlways() {
        return askAlways(ToolPolicy::noStep);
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
        return withEach("allow", Kind.ALLOW, tools);
    }

    /**
     * Runs a call of {@code tool} without asking if it meets the condition, even if {@link #ask} names the tool. So it
     * also skips a rule that several people must allow.
     */
    public ToolPolicy allowIf(String tool, Predicate<ToolCall> condition) {
        return with("allowIf", Kind.EXEMPT, List.of(checked(tool)), required(condition), ToolPolicy::noStep);
    }

    /** Runs a call without asking if it meets the condition, unless {@link #ask} names its tool. */
    public ToolPolicy allowIf(Predicate<ToolCall> condition) {
        return with("allowIf", Kind.ALLOW, null, required(condition), ToolPolicy::noStep);
    }

    /** Never runs these tools, and asks nobody. */
    public ToolPolicy deny(String... tools) {
        return withEach("deny", Kind.DENY, tools);
    }

    /** Never runs a call of {@code tool} that meets the condition. */
    public ToolPolicy denyIf(String tool, Predicate<ToolCall> condition) {
        return with("denyIf", Kind.DENY, List.of(checked(tool)), required(condition), ToolPolicy::noStep);
    }

    /** Never runs a call that meets the condition. */
    public ToolPolicy denyIf(Predicate<ToolCall> condition) {
        return with("denyIf", Kind.DENY, null, required(condition), ToolPolicy::noStep);
    }

    /**
     * Asks about {@code tool}, and lets {@code step} add to the request, which holds the tool and its arguments
     * already. Several steps for one tool run in the order in which they were added. A step may name other
     * approvers, but keeps the count and the {@code exceptRequester} of the run and of earlier steps. If the last names
     * too few people for that count, the call is denied.
     */
    public ToolPolicy ask(String tool, BiConsumer<ToolCall, ApprovalRequest.Builder> step) {
        return with("ask", Kind.ASK, List.of(checked(tool)), null, Objects.requireNonNull(step, "step is null"));
    }

    /**
     * Offers a {@linkplain ApprovalRequest.Builder#grantScope(String, Duration) timed grant} on each call of {@code tool}
     * that is asked and meets the condition. While that grant lasts, it allows further such calls. This rule changes
     * neither whether a call is asked nor who decides.
     *
     * <p>A grant goes by its tool and label, so rules that share both share their grants. If several offers match a
     * call, the one that was added first applies. It replaces any scope that a step has set.
     *
     * @param label all that the condition admits, in words for the card, such as "restarting web pods"
     * @throws IllegalArgumentException if the label is blank, or no grant can last that long
     */
    public ToolPolicy offerGrant(String tool, Predicate<ToolCall> condition, String label, Duration duration) {
        String name = checked(tool);
        // A wrong label or duration should fail now, and not deny a call later.
        ApprovalRequest.builder(name).grantScope(label, duration);
        return with(
                "offerGrant",
                Kind.OFFER,
                List.of(name),
                required(condition),
                (call, request) -> request.grantScope(label, duration));
    }

    /**
     * Explains the rule that was added last, in a sentence such as "This bot may not use the network." The audit trail
     * records it. The model hears it if the rule denies a call, and the card shows it if the rule adds to a request.
     *
     * @throws IllegalArgumentException if the text is blank, or longer than 500 characters
     * @throws IllegalStateException if there is no rule yet, or the last one is explained already
     */
    public ToolPolicy because(String text) {
        String explanation = Objects.requireNonNull(text, "text is null").strip();
        if (explanation.isEmpty() || explanation.length() > LONGEST_EXPLANATION) {
            throw new IllegalArgumentException(
                    "because takes 1 to " + LONGEST_EXPLANATION + " characters, not " + explanation.length());
        }
        if (rules.isEmpty()) {
            throw new IllegalStateException("because explains the rule before it, and there is none");
        }
        List<Rule> explained = new ArrayList<>(rules);
        Rule last = explained.remove(rules.size() - 1);
        if (!last.because().isEmpty()) {
            throw new IllegalStateException(last.name() + ", is explained already");
        }
        explained.add(last.explained(explanation));
        return new ToolPolicy(List.copyOf(explained), everyRequest);
    }

    /**
     * Applies the rules to a call, such as one that a test made with {@link ToolCall#of}. If a rule throws, so does
     * this, and a gate denies the call.
     */
    public Effect effectOn(ToolCall call) {
        return rulingOn(call).settledBy().map(rule -> rule.kind().effect).orElse(Effect.ASK);
    }

    /** Returns the request that a gate would ask about the call, after all steps, in a run that requires one person. */
    public ApprovalRequest requestFor(ToolCall call) {
        return rulingOn(call).request(1);
    }

    Ruling rulingOn(ToolCall call) {
        return new Ruling(rules, everyRequest, call);
    }

    /**
     * Returns every tool name that a rule has. Whoever knows all of an agent's tools in advance can then refuse a name
     * that would never match.
     */
    public Set<String> namedTools() {
        return rules.stream().flatMap(ToolPolicy::toolsOf).collect(Collectors.toUnmodifiableSet());
    }

    boolean names(String tool) {
        return rules.stream().anyMatch(rule -> rule.names(tool));
    }

    /** Returns the rule that allows the tool whatever its arguments are, so that nobody needs to read them. */
    Optional<Rule> alwaysAllowing(String tool) {
        if (rules.stream().anyMatch(rule -> rule.restricts() && rule.covers(tool))) {
            return Optional.empty();
        }
        return rules.stream()
                .filter(rule -> rule.kind() == Kind.ALLOW && rule.names(tool))
                .findFirst();
    }

    /** Returns the name in a rule that denies or asks, names no known tool, and was probably meant for this one. */
    Optional<String> nearMissOf(String tool, Set<String> knownTools) {
        if (names(tool)) {
            return Optional.empty();
        }
        return rules.stream()
                .filter(Rule::restricts)
                .flatMap(ToolPolicy::toolsOf)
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

    private static Stream<String> toolsOf(Rule rule) {
        return Stream.ofNullable(rule.tools()).flatMap(List::stream);
    }

    private ToolPolicy withEach(String method, Kind kind, String... tools) {
        return with(method, kind, Stream.of(tools).map(ToolPolicy::checked).toList(), null, ToolPolicy::noStep);
    }

    private ToolPolicy with(
            String method,
            Kind kind,
            @Nullable List<String> tools,
            @Nullable Predicate<ToolCall> condition,
            BiConsumer<ToolCall, ApprovalRequest.Builder> step) {
        String written = Stream.concat(
                        Stream.ofNullable(tools).flatMap(List::stream).map(tool -> '"' + tool + '"'),
                        Stream.ofNullable(condition).map(ToolPolicy::describe))
                .collect(Collectors.joining(", ", method + "(", ")"));
        String name = Refusal.cut("rule " + (rules.size() + 1) + ", " + written, LONGEST_NAME);
        Rule rule = new Rule(name, kind, tools, condition == null ? call -> true : condition, step, "");
        return new ToolPolicy(Stream.concat(rules.stream(), Stream.of(rule)).toList(), everyRequest);
    }

    /** The text that a lambda inherits is a class name and a hash, which differ from one process to the next. */
    private static String describe(Predicate<ToolCall> condition) {
        String text = condition.toString();
        return text.startsWith(condition.getClass().getName() + "@") ? "..." : text;
    }

    private static void noStep(ToolCall call, ApprovalRequest.Builder request) {}

    private static Predicate<ToolCall> required(Predicate<ToolCall> condition) {
        return Objects.requireNonNull(condition, "condition is null");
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
