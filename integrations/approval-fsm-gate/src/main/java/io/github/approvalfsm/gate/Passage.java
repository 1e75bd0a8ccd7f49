package io.github.approvalfsm.gate;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.RunStoppedException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
    private final String arguments;

    /** Null if nobody was asked. */
    private final @Nullable String requestId;

    /** Completes with null if the tool may run. */
    private final CompletableFuture<@Nullable Refusal> result;

    private final AtomicReference<Stage> stage = new AtomicReference<>(Stage.WAITING);

    Passage(
            ApprovalRun run,
            String arguments,
            @Nullable String requestId,
            CompletableFuture<@Nullable Refusal> result) {
        this.run = run;
        this.arguments = arguments;
        this.requestId = requestId;
        this.result = result;
    }

    /** Blocks until the call is decided, or until the thread is interrupted, which {@link #begin} then sees. */
    public void await() {
        try {
            result.get();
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
        return result.thenAccept(refusal -> {});
    }

    /**
     * Returns why the call was refused, or nothing if it was allowed or is not decided yet. This lets nothing run: it
     * serves a caller that needs several calls allowed before it may {@link #begin} any.
     */
    public Optional<Refusal> refusal() {
        return result.isDone() ? Optional.ofNullable(result.join()) : Optional.empty();
    }

    /** Returns false if the gate settled the call by itself, with no request. */
    public boolean isAsked() {
        return requestId != null;
    }

    /**
     * Returns why the decided call must not run, or nothing if the caller is to run it now.
     *
     * @throws CancellationException if the run is closed, the thread is interrupted or the call was abandoned. The
     *     agent should stop then. An approved call has been reported as skipped. If a person stopped the run, it is a
     *     {@link RunStoppedException}.
     * @throws IllegalStateException if the call is not decided yet
     */
    public Optional<Refusal> begin() {
        try {
            stopIfAbandoned(run);
        } catch (CancellationException stop) {
            giveUp(run.isOpen() ? "the caller gave up" : "the run was closed");
            throw stop;
        }
        if (!result.isDone()) {
            throw new IllegalStateException("the call is not decided yet");
        }
        Refusal refusal = result.join();
        if (!stage.compareAndSet(Stage.WAITING, refusal == null ? Stage.RUNNING : Stage.OVER)) {
            throw new CancellationException("the caller gave up");
        }
        return Optional.ofNullable(refusal);
    }

    /**
     * Returns the JSON to give the tool, which holds exactly the values that the policy and the card were given.
     *
     * @throws IllegalStateException unless {@link #begin} has let the call through, and it has not finished
     */
    public String arguments() {
        if (stage.get() != Stage.RUNNING) {
            throw new IllegalStateException("the call may not run");
        }
        return arguments;
    }

    /**
     * Runs a blocking tool that {@link #begin} has let through, on this thread, and calls {@link #finish}.
     *
     * @param succeeded tells a good result from one that describes an error
     */
    public <T> T run(Supplier<T> tool, Predicate<T> succeeded) {
        boolean wentWell = false;
        try {
            T output = tool.get();
            wentWell = succeeded.test(output);
            return output;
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
            throw run.stoppedBy().isPresent()
                    ? new RunStoppedException()
                    : new CancellationException("the run was closed");
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the agent was interrupted");
        }
    }
}
