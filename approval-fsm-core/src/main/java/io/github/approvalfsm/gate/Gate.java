package io.github.approvalfsm.gate;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Outcome;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The routine that every framework's gate runs for a tool call: read it, apply the policy, and audit it or ask about
 * it. Any thread may use it.
 */
public final class Gate {
    /** The key under which a framework's context carries the {@link ApprovalRun}. */
    public static final String RUN = "approvalRun";

    private static final Logger LOG = LoggerFactory.getLogger(Gate.class);
    private static final int PROBLEM_LENGTH = 500;
    private static final int LOGGED_FRAMES = 10;

    /** Shared, because a run's calls may pass through several gates. */
    private static final RecentRejections REJECTIONS = new RecentRejections();

    private final ToolPolicy policy;

    /** Makes a gate that applies {@code policy}. */
    public Gate(ToolPolicy policy) {
        this.policy = Objects.requireNonNull(policy, "policy is null");
    }

    /**
     * Takes in one call, without blocking.
     *
     * @param found what the framework's context holds under {@link #RUN}
     * @param sent the arguments as the model wrote them, which are audited if they cannot be read
     * @param reader reads the arguments; if it throws, the call is refused and the model is told the message
     * @throws IllegalStateException if {@code found} is no run
     * @throws CancellationException if the run is closed, or the calling thread is interrupted
     */
    public Passage enter(@Nullable Object found, String tool, String sent, Supplier<ToolCall> reader) {
        if (!(found instanceof ApprovalRun run)) {
            throw new IllegalStateException("the call of " + tool + " came with no ApprovalRun under ApprovalGate.RUN");
        }
        Passage.stopIfAbandoned(run);
        ToolCall call;
        ApprovalRequest plain;
        try {
            call = reader.get();
            plain = call.toRequest().build();
        } catch (RuntimeException unreadable) {
            REJECTIONS.forget(run);
            String problem = problemOf(unreadable);
            ApprovalRequest raw = ApprovalRequest.builder(tool).target(sent).build();
            return refuse(run, raw, "the arguments are wrong: " + problem, Refusal.wrongArguments(problem));
        }
        try {
            return apply(run, call, plain);
        } catch (Throwable fault) {
            // The exception's message may quote an argument, so only its class and its place are logged.
            LOG.warn(
                    "{}: a call is denied, because the tool policy threw {} at {}",
                    run.id(),
                    fault.getClass().getName(),
                    Arrays.stream(fault.getStackTrace()).limit(LOGGED_FRAMES).toList());
            return refuse(run, plain, "the policy threw " + fault.getClass().getName(), Refusal.FAULT);
        }
    }

    private Passage apply(ApprovalRun run, ToolCall call, ApprovalRequest plain) {
        boolean repeat = REJECTIONS.isRepeat(run, call);
        return switch (policy.effectOn(call)) {
            case DENY -> refuse(run, plain, "the policy denies it", Refusal.DENIED);
            case EXEMPT, ALLOW ->
                run.recordUnasked(plain, true, "the policy allows it")
                        ? Passage.allowed(run, call)
                        : Passage.refused(run, Refusal.FAULT);
            case ASK ->
                repeat
                        ? refuse(run, plain, "it repeats a call that was just rejected", Refusal.REPEATED)
                        : ask(run, call);
        };
    }

    private Passage ask(ApprovalRun run, ToolCall call) {
        ApprovalRequest request = policy.requestFor(call);
        CompletableFuture<@Nullable Refusal> answer = run.ask(request).thenApply(outcome -> {
            if (outcome.kind() == Outcome.Kind.REJECTED) {
                REJECTIONS.add(run, call);
            }
            return outcome.isApproved() ? null : Refusal.of(outcome);
        });
        return Passage.asked(run, call, request.id(), answer);
    }

    private static Passage refuse(ApprovalRun run, ApprovalRequest request, String reason, Refusal refusal) {
        run.recordUnasked(request, false, reason);
        return Passage.refused(run, refusal);
    }

    /** Frameworks wrap a parser's message, which is the one that says what to change. */
    private static String problemOf(Throwable error) {
        Throwable cause = error;
        while (cause.getCause() != null && !(cause instanceof IllegalArgumentException)) {
            cause = cause.getCause();
        }
        String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                .lines()
                .findFirst()
                .orElse("");
        return message.length() <= PROBLEM_LENGTH ? message : message.substring(0, PROBLEM_LENGTH) + "...";
    }
}
