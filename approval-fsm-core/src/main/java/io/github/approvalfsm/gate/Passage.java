package io.github.approvalfsm.gate;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Execution;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One call's way through a {@link Gate}. A gate waits with {@link #await} or {@link #decided}, calls {@link #begin}, runs
 * the tool and calls {@link #finish}. If its caller gives up, it calls {@link #abandon}. Any thread may call any method.
 */
public final class Passage {
    private enum Stage {
        WAITING,
        RUNNING,
        OVER
    }

    private final ApprovalRun run;
    private final @Nullable ToolCall call;

    /** Null if nobody was asked. */
    private final @Nullable String requestId;

    /** Completes with null if the tool may run. */
    private final CompletableFuture<@Nullable Refusal> answer;

    private final AtomicReference<Stage> stage = new AtomicReference<>(Stage.WAITING);

    private Passage(
            ApprovalRun run,
            @Nullable ToolCall call,
            @Nullable String requestId,
            CompletableFuture<@Nullable Refusal> answer) {
        this.run = run;
        this.call = call;
        this.requestId = requestId;
        this.answer = answer;
    }

    static Passage allowed(ApprovalRun run, ToolCall call) {
        return new Passage(run, call, null, CompletableFuture.completedFuture(null));
    }

    static Passage refused(ApprovalRun run, Refusal refusal) {
        return new Passage(run, null, null, CompletableFuture.completedFuture(refusal));
    }

    static Passage asked(
            ApprovalRun run, ToolCall call, String requestId, CompletableFuture<@Nullable Refusal> answer) {
        return new Passage(run, call, requestId, answer);
    }

    /** Blocks until the call is decided, or until the thread is interrupted, which {@link #begin} then sees. */
    public void await() {
        try {
            answer.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw new IllegalStateException("an outcome never completes exceptionally", e);
        }
    }

    /**
     * Returns a future that completes when the call is decided. That may be on the engine's executor, so run the tool
     * elsewhere. Cancelling the future changes nothing.
     */
    public CompletableFuture<Void> decided() {
        return answer.thenAccept(refusal -> {});
    }

    /**
     * Returns why the decided call must not run, or nothing if the caller is to run it now.
     *
     * @throws CancellationException if the run is closed, the thread is interrupted or the call was abandoned. The
     *     agent should stop then. An approved call has been reported as skipped.
     * @throws IllegalStateException if the call is not decided yet
     */
    public Optional<Refusal> begin() {
        try {
            stopIfAbandoned(run);
        } catch (CancellationException stop) {
            giveUp(run.isOpen() ? "the caller gave up" : "the run was closed");
            throw stop;
        }
        if (!answer.isDone()) {
            throw new IllegalStateException("the call is not decided yet");
        }
        Refusal refusal = answer.join();
        if (!stage.compareAndSet(Stage.WAITING, refusal == null ? Stage.RUNNING : Stage.OVER)) {
            throw new CancellationException("the caller gave up");
        }
        return Optional.ofNullable(refusal);
    }

    /** Returns the call that {@link #begin} has let through. */
    public ToolCall call() {
        return Objects.requireNonNull(call, "the call was refused");
    }

    /**
     * Runs a blocking tool that {@link #begin} has let through, on this thread, and calls {@link #finish}.
     *
     * @param succeeded tells a good result from one that describes an error
     */
    public <T> T run(Function<ToolCall, T> tool, Predicate<T> succeeded) {
        boolean wentWell = false;
        try {
            T result = tool.apply(call());
            wentWell = succeeded.test(result);
            return result;
        } finally {
            finish(wentWell);
        }
    }

    /** Reports how the tool went. Its output and its error stay off the card. Only the first report counts. */
    public void finish(boolean succeeded) {
        if (stage.compareAndSet(Stage.RUNNING, Stage.OVER)) {
            report(succeeded ? Execution.succeeded() : Execution.failed(""));
        }
    }

    /**
     * Withdraws the request, so that no later click runs the tool. A call that was approved and has not begun is
     * reported as skipped. One that has begun is left to {@link #finish}.
     */
    public void abandon() {
        giveUp("the caller gave up");
    }

    private void giveUp(String why) {
        if (stage.compareAndSet(Stage.WAITING, Stage.OVER) && requestId != null && !run.cancel(requestId)) {
            // The run takes this only if the request had been approved.
            report(Execution.skipped(why));
        }
    }

    private void report(Execution execution) {
        if (requestId != null) {
            run.report(requestId, execution);
        }
    }

    static void stopIfAbandoned(ApprovalRun run) {
        if (!run.isOpen()) {
            throw new CancellationException("the run was closed");
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the agent was interrupted");
        }
    }
}
