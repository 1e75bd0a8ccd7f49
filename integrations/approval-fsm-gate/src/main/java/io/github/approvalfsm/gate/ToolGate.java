package io.github.approvalfsm.gate;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A {@link Gate} in front of one tool. It reads each call's arguments, applies the policy, and then audits the call or
 * asks about it. Any thread may use it.
 */
public final class ToolGate {
    private static final Logger LOG = LoggerFactory.getLogger(Gate.class);

    /** Shared, because a run's calls may pass through several gates. */
    private static final RecentRejections REJECTIONS = new RecentRejections();

    private final Gate gate;
    private final String tool;
    private final String schema;
    private final DeclaredType input;
    private final boolean asksQuestions;
    private final UnaryOperator<Arguments> layout;

    ToolGate(
            Gate gate,
            String tool,
            String schema,
            DeclaredType input,
            boolean asksQuestions,
            UnaryOperator<Arguments> layout) {
        this.gate = gate;
        this.tool = tool;
        this.schema = schema;
        this.input = input;
        this.asksQuestions = asksQuestions;
        this.layout = layout;
    }

    /**
     * Returns a gate for a caller that can show some of a call better than its arguments do, such as an edit of which
     * it has the whole file. The card and the audit trail get {@code parts} in place of the arguments named in
     * {@code insteadOf}, so those parts must say all that the arguments said. The policy still reads every argument.
     */
    public ToolGate showing(Consumer<ApprovalRequest.Builder> parts, Set<String> insteadOf) {
        Set<String> replaced = Set.copyOf(insteadOf);
        return new ToolGate(gate, tool, schema, input, asksQuestions, arguments -> arguments.showing(parts, replaced));
    }

    /**
     * Returns a gate for a Java method with these parameters, by the names that its schema gives them. The gate then
     * also checks what a schema leaves out, such as the keys and values of a map.
     */
    public ToolGate withParameters(Map<String, Type> parameters) {
        return new ToolGate(gate, tool, schema, DeclaredType.ofParameters(parameters), asksQuestions, layout);
    }

    /** Does as {@link #withParameters} for a function that gets all of its arguments as one object of this type. */
    public ToolGate withInput(Type type) {
        return new ToolGate(gate, tool, schema, DeclaredType.of(type), asksQuestions, layout);
    }

    /**
     * Takes in one call, without blocking.
     *
     * @param found what the framework's context holds under {@link Gate#RUN}
     * @param json the arguments as the model wrote them
     * @throws IllegalStateException if {@code found} is no run
     * @throws CancellationException if the run is closed, or the calling thread is interrupted
     */
    public Passage enter(@Nullable Object found, String json) {
        return enter(found, json, Map.of());
    }

    /**
     * Takes in a call to which the host adds arguments of its own. The policy and the card get those too, but they are
     * not checked, and are not part of {@link Passage#arguments()}.
     *
     * @param presets strings, numbers, booleans, or lists and maps of those
     */
    public Passage enter(@Nullable Object found, String json, Map<String, ?> presets) {
        if (!(found instanceof ApprovalRun run)) {
            throw new IllegalStateException("the call of " + tool + " came with no ApprovalRun under ApprovalGate.RUN");
        }
        Passage.stopIfAbandoned(run);
        Optional<Rule> always = gate.policy.alwaysAllowing(tool);
        if (always.isPresent() && !asksQuestions) {
            REJECTIONS.forget(run);
            return allow(run, asWritten(json, presets), json, always.get());
        }
        ToolCall call;
        ApprovalRequest plain;
        try {
            call = new ToolCall(
                    tool, layout.apply(Arguments.read(schema, input, json, presets)), run.chat(), run.origin(), false);
            plain = call.read().toRequest(tool).build();
        } catch (IllegalArgumentException wrong) {
            REJECTIONS.forget(run);
            return refuse(run, unread(json), wrong);
        }
        Ruling ruling = gate.policy.rulingOn(call);
        try {
            return apply(run, call, plain, ruling);
        } catch (ToolCall.UnknownValue unknown) {
            String problem = String.valueOf(unknown.getMessage());
            String reason = "the arguments are wrong" + ruling.whereItThrew() + ": " + problem;
            return refuse(run, plain, reason, Refusal.wrongArguments(problem));
        } catch (Throwable fault) {
            // The message of the host's own exception may quote an argument.
            Throwable logged = fault instanceof ToolCall.FaultyRule ? fault : Failures.withoutMessages(fault);
            LOG.warn("{}: a call is denied, because the tool policy threw", run.id(), logged);
            String reason = "the policy threw " + fault.getClass().getName() + ruling.whereItThrew();
            return refuse(run, plain, reason, Refusal.FAULT);
        }
    }

    private Passage apply(ApprovalRun run, ToolCall call, ApprovalRequest plain, Ruling ruling) {
        boolean repeat = REJECTIONS.isRepeat(run, call);
        Optional<String> nearMiss = gate.policy.nearMissOf(tool, gate.knownTools);
        if (nearMiss.isPresent()) {
            String reason = "a rule names " + nearMiss.get() + ", but no tool has that name, and it may mean " + tool;
            LOG.warn(
                    "{}: a call is denied, because {}. Correct the rule, or give that tool its own.", run.id(), reason);
            return refuse(run, plain, reason, Refusal.FAULT);
        }
        Rule rule = ruling.settledBy().orElse(null);
        if (rule != null && rule.kind() == Rule.Kind.DENY) {
            return refuse(run, plain, rule.reason(), Refusal.deniedBy(rule));
        }
        if (asksQuestions) {
            return askQuestion(run, call, plain);
        }
        if (rule != null) {
            return allow(run, plain, call.read().forTool(), rule);
        }
        return repeat
                ? refuse(run, plain, "it repeats a call that was just rejected", Refusal.REPEATED)
                : ask(run, call, ruling.request(run.approvers().required()));
    }

    private static Passage ask(ApprovalRun run, ToolCall call, ApprovalRequest request) {
        CompletableFuture<@Nullable Refusal> refusal = run.ask(request).thenApply(outcome -> {
            if (outcome.kind() == Outcome.Kind.REJECTED) {
                REJECTIONS.add(run, call);
            }
            return outcome.isApproved() ? null : Refusal.of(outcome);
        });
        return new Passage(run, call.read().forTool(), request.id(), refusal);
    }

    private static Passage askQuestion(ApprovalRun run, ToolCall call, ApprovalRequest plain) {
        Question question;
        try {
            question = AskUser.questionOf(call.read().forCard());
        } catch (IllegalArgumentException wrong) {
            return refuse(run, plain, wrong);
        }
        return new Passage(run, "", question.id(), run.askQuestion(question).thenApply(Refusal::of));
    }

    private static Passage allow(ApprovalRun run, ApprovalRequest request, String json, Rule rule) {
        boolean isAudited = run.recordUnasked(request, true, rule.reason());
        return new Passage(run, json, null, CompletableFuture.completedFuture(isAudited ? null : Refusal.FAULT));
    }

    private static Passage refuse(ApprovalRun run, ApprovalRequest request, IllegalArgumentException wrong) {
        String problem = String.valueOf(wrong.getMessage());
        return refuse(run, request, "the arguments are wrong: " + problem, Refusal.wrongArguments(problem));
    }

    private static Passage refuse(ApprovalRun run, ApprovalRequest request, String reason, Refusal refusal) {
        run.recordUnasked(request, false, reason);
        return new Passage(run, "", null, CompletableFuture.completedFuture(refusal));
    }

    /** Describes an unchecked call for the audit trail, argument by argument if it can. */
    private ApprovalRequest asWritten(String json, Map<String, ?> presets) {
        try {
            return layout.apply(Arguments.read(Arguments.ANY, json, presets))
                    .toRequest(tool)
                    .build();
        } catch (IllegalArgumentException unreadable) {
            return unread(json);
        }
    }

    private ApprovalRequest unread(String json) {
        return ApprovalRequest.builder(tool).target(json).build();
    }
}
