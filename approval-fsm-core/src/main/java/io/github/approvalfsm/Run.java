package io.github.approvalfsm;

import io.github.approvalfsm.machine.Comment;
import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.Load;
import io.github.approvalfsm.machine.Moment;
import io.github.approvalfsm.machine.Press;
import io.github.approvalfsm.machine.RunMachine;
import io.github.approvalfsm.machine.Step;
import io.github.approvalfsm.machine.Submission;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run's machine, with its lock and its timer.
 *
 * <p>The lock is the machine's monitor. Under it an event is committed, and the indexes, the timer and the listeners'
 * queues are brought in line; no host code but the scheduler's runs there. Effects are performed after it. Each result
 * comes back to this object, never through the run key, which is what fences one generation from the next.
 */
final class Run implements ApprovalRun {

    /** One call of the machine. */
    @FunctionalInterface
    interface Event<T> {
        Step<T> applyTo(RunMachine machine, Moment now);
    }

    private final Engine engine;
    private final RunId id;
    private final String chat;
    private final RunMachine machine;

    private Scheduler.@Nullable Timer timer;
    private long timerAt = Step.NEVER;
    private Scheduler.@Nullable Purpose timerPurpose;
    private @Nullable CompletableFuture<Boolean> delivered;

    Run(Engine engine, String key, String chat, Approvers approvers) {
        this.engine = engine;
        this.chat = chat;
        Scheduler scheduler = engine.threads.scheduler();
        id = new RunId(key, engine.names.nextGeneration());
        machine = new RunMachine(engine.settings, id, approvers, engine.names.nextSecret(), scheduler.jitterSeed());
    }

    /** Registers the run under its lock, so that no other event can come before its opening. */
    void open() {
        apply((machine, now) -> {
            engine.registry.add(this);
            return machine.open(now, chat);
        });
    }

    @Override
    public String chat() {
        return chat;
    }

    @Override
    public RunId id() {
        return id;
    }

    @Override
    public CompletableFuture<Outcome> ask(ApprovalRequest request) {
        Submission submission = new Submission(
                Objects.requireNonNull(request, "request is null"), engine.masker, engine.isAuditBehind());
        OutcomeFuture future = new OutcomeFuture(this, request.id());
        apply((machine, now) -> machine.ask(now, submission, future), future);
        return future;
    }

    @Override
    public Outcome askAndWait(ApprovalRequest request) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        CompletableFuture<Outcome> future = ask(request);
        try {
            return future.get();
        } catch (InterruptedException e) {
            future.cancel(false);
            throw e;
        } catch (ExecutionException e) {
            throw new IllegalStateException("an outcome never completes exceptionally", e);
        }
    }

    @Override
    public ClickResult decide(String requestId, Operator operator, Decision decision, String comment) {
        return decideAt(requestId, operator, decision, comment, null);
    }

    @Override
    public ClickResult decide(String requestId, Operator operator, Decision decision, String comment, Instant sentAt) {
        return decideAt(requestId, operator, decision, comment, Objects.requireNonNull(sentAt, "sentAt is null"));
    }

    private ClickResult decideAt(
            String requestId, Operator operator, Decision decision, String comment, @Nullable Instant sentAt) {
        Limits.checkId(requestId, "requestId");
        Objects.requireNonNull(operator, "operator is null");
        Objects.requireNonNull(decision, "decision is null");
        Comment ready = Comment.of(decision, Limits.checkComment(comment, "comment"), engine.masker);
        return press(new Press(null, requestId, null, operator, decision, ready, sentAt));
    }

    ClickResult press(Press press) {
        return apply((machine, now) -> machine.press(now, press));
    }

    @Override
    public boolean cancel(String requestId) {
        Limits.checkId(requestId, "requestId");
        return apply((machine, now) -> machine.cancel(now, requestId));
    }

    @Override
    public boolean decidedElsewhere(String requestId, Decision decision) {
        Limits.checkId(requestId, "requestId");
        Objects.requireNonNull(decision, "decision is null");
        return apply((machine, now) -> machine.decidedElsewhere(now, requestId, decision));
    }

    @Override
    public void setApprovers(Approvers approvers) {
        Objects.requireNonNull(approvers, "approvers is null");
        apply((machine, now) -> machine.setApprovers(now, approvers));
    }

    @Override
    public Optional<RequestState> stateOf(String requestId) {
        Limits.checkId(requestId, "requestId");
        return read(machine -> machine.stateOf(requestId));
    }

    @Override
    public RunSnapshot snapshot() {
        return read(RunMachine::snapshot);
    }

    @Override
    public boolean isOpen() {
        return read(RunMachine::isOpen);
    }

    @Override
    public void close(String reason) {
        String why = Limits.checkComment(reason, "reason");
        if (why.isEmpty()) {
            throw new IllegalArgumentException("reason is blank");
        }
        apply((machine, now) -> machine.close(now, why));
    }

    /** Ends the run for the engine, and returns a future that completes when all is delivered. */
    CompletableFuture<Boolean> shutDown() {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        apply((machine, now) -> {
            delivered = done;
            return machine.shutDown(now);
        });
        return done;
    }

    void abandon() {
        apply(RunMachine::abandon);
    }

    Load load() {
        return read(machine -> machine.load(engine.threads.now().monotonic()));
    }

    <T> T read(Function<RunMachine, T> query) {
        synchronized (machine) {
            return query.apply(machine);
        }
    }

    <T> T apply(Event<T> event) {
        return apply(event, null);
    }

    /** Nothing is chained yet to {@code unreturned}, so this thread may complete it. */
    private <T> T apply(Event<T> event, @Nullable OutcomeFuture unreturned) {
        Step<T> step;
        CompletableFuture<Boolean> done;
        synchronized (machine) {
            step = commit(event);
            done = delivered != null && machine.isDelivered() ? delivered : null;
        }
        // Counts come first, so that whoever sees an outcome also sees it counted.
        for (Effect effect : step.effects()) {
            engine.telemetry.observe(id, effect);
        }
        for (AuditFeed feed : engine.feeds) {
            feed.flush();
        }
        for (Effect effect : step.effects()) {
            if (effect instanceof Effect.Deliver deliver && deliver.waiter() == unreturned) {
                deliver.waiter().deliver(deliver.outcome());
            } else {
                engine.perform(this, effect);
            }
        }

        if (done != null) {
            done.complete(true);
        }
        return step.answer();
    }

    private <T> Step<T> commit(Event<T> event) {
        boolean wasOpen = machine.isOpen();
        String oldCardId = machine.cardId();
        Moment now = engine.threads.now();
        Step<T> step = event.applyTo(machine, now);
        if (wasOpen) {
            for (AuditFeed feed : engine.feeds) {
                feed.enqueue(id, step.effects());
            }
        }
        if (wasOpen && !machine.isOpen()) {
            engine.registry.freeKey(this);
        }
        if (!Objects.equals(oldCardId, machine.cardId())) {
            engine.registry.moveCard(this, oldCardId, machine.cardId());
        }
        if (machine.isReleased()) {
            engine.registry.remove(this);
        }
        if (step.wakeAt() != timerAt || step.purpose() != timerPurpose) {
            setTimer(step.wakeAt(), step.purpose(), now.monotonic());
        }
        return step;
    }

    private void setTimer(long at, Scheduler.Purpose purpose, long now) {
        if (timer != null) {
            timer.cancel();
        }
        timerAt = at;
        timerPurpose = purpose;
        timer = at == Step.NEVER
                ? null
                : engine.threads.scheduler().schedule(Duration.ofMillis(at - now), purpose, this::tick);
    }

    private void tick() {
        apply((machine, now) -> {
            // A timer that fires a little early must be set again, though its time is the same.
            timerPurpose = null;
            return machine.tick(now);
        });
    }

    @Override
    public String toString() {
        return "ApprovalRun[" + id + "]";
    }
}
