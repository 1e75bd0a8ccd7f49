package io.github.approvalfsm.gate;

import io.github.approvalfsm.gate.Rule.Kind;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a policy to one call, on one thread. If a rule throws, it can tell which one that was. */
final class Ruling {
    private final List<Rule> rules;
    private final BiConsumer<ToolCall, ApprovalRequest.Builder> everyRequest;
    private final ToolCall call;

    /** Null unless a rule's condition or step has begun and not returned. */
    private @Nullable Rule running;

    Ruling(List<Rule> rules, BiConsumer<ToolCall, ApprovalRequest.Builder> everyRequest, ToolCall call) {
        this.rules = rules.stream().filter(rule -> rule.covers(call.tool())).toList();
        this.everyRequest = everyRequest;
        this.call = call;
    }

    /** Returns the rule that allows or denies the call, or nothing if a person decides. */
    Optional<Rule> settledBy() {
        return Stream.of(Kind.DENY, Kind.EXEMPT, Kind.ASK, Kind.ALLOW)
                .flatMap(kind -> firstMatch(kind).stream())
                .findFirst()
                .filter(rule -> rule.kind() != Kind.ASK);
    }

    ApprovalRequest request(int requiredByRun) {
        ApprovalRequest.Builder request = ReadableArguments.toRequest(call.tool(), call.read());
        List<Approvers> named = new ArrayList<>();
        everyRequest.accept(call, request);
        request.build().approvers().ifPresent(named::add);
        List<Rule> steps =
                Stream.concat(ofKind(Kind.ASK), firstMatch(Kind.OFFER).stream()).toList();
        for (Rule rule : steps) {
            running = rule;
            rule.step().accept(call.forNamedRule(), request);
            request.build().approvers().ifPresent(named::add);
            running = null;
        }
        if (!named.isEmpty()) {
            request.approvers(lastAtStrictest(named, requiredByRun));
        }
        // This comes last, so that a step which sets the details cannot hide what was left out.
        List<String> details = new ArrayList<>(List.of(call.read().remarks()));
        steps.forEach(rule -> details.add(rule.because()));
        details.add(request.build().details());
        details.removeIf(String::isEmpty);
        return request.details(String.join("\n", details).strip()).build();
    }

    /** Returns words that name the rule that threw, to end a sentence with; empty if no one rule did. */
    String whereItThrew() {
        return running == null ? "" : ", in " + running.name();
    }

    private Optional<Rule> firstMatch(Kind kind) {
        return ofKind(kind).filter(this::matches).findFirst();
    }

    private Stream<Rule> ofKind(Kind kind) {
        return rules.stream().filter(rule -> rule.kind() == kind);
    }

    private boolean matches(Rule rule) {
        running = rule;
        boolean isMet = rule.isMetBy(call);
        running = null;
        return isMet;
    }

    /** The run's own {@code exceptRequester} needs no keeping here, since it binds every request. */
    private Approvers lastAtStrictest(List<Approvers> named, int requiredByRun) {
        Approvers last = named.get(named.size() - 1);
        int required = named.stream().mapToInt(Approvers::required).reduce(requiredByRun, Math::max);
        try {
            Approvers enough = last.requiring(required);
            return named.stream().anyMatch(Approvers::excludesRequester) ? enough.exceptRequester() : enough;
        } catch (IllegalArgumentException tooFew) {
            throw new ToolCall.FaultyRule("the run or a step for " + call.tool() + " requires " + required
                    + " people, and the last step names only " + last.ids().size());
        }
    }
}
