package io.github.approvalfsm.engine;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.RunGauges;
import io.github.approvalfsm.machine.RunMachine;
import io.github.approvalfsm.machine.Step;
import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.outbox.OutboxResult;
import io.github.approvalfsm.machine.requests.Answer;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.machine.requests.Ticket;
import io.github.approvalfsm.machine.time.Moment;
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
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    private interface Event<T> {
        Step<T> applyTo(RunMachine machine, Moment now);
    }

    private final Services services;
    private final Registry<Run> registry;
    private final RunId id;
    private final String chat;
    private final RunMachine machine;
    private final AlarmClock alarmClock;

    /** The future of each pending request, by its id. */
    private final Map<String, OutcomeFuture> futures = new HashMap<>(2);

    private @Nullable CompletableFuture<Boolean> delivered;

    Run(Services services, Registry<Run> registry, String key, String chat, Approvers approvers) {
        this.services = services;
        this.registry = registry;
        this.chat = chat;
        Scheduler scheduler = services.threads().scheduler();
        id = new RunId(key, services.names().next(Ticket.GENERATION_LENGTH));
        machine = new RunMachine(
                services.settings(), id, approvers, services.names().nextSecret(), scheduler.jitterSeed());
        alarmClock = new AlarmClock(scheduler, this::tick);
    }

    /** Registers the run under its lock, so that no other event can come before its opening. */
    void open() {
        apply((machine, now) -> {
            registry.add(id, this);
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
        PreparedRequest prepared =
                new PreparedRequest(Objects.requireNonNull(request, "request is null"), services.masker());
        boolean auditIsBehind = services.isAuditBehind();
        OutcomeFuture future = new OutcomeFuture(this, request.id());
        Optional<Outcome> turnedAway = apply(
                (machine, now) -> {
                    Step<Optional<Outcome>> step = machine.ask(now, prepared, auditIsBehind);
                    if (step.answer().isEmpty()) {
                        futures.put(request.id(), future);
                    }
                    return step;
                },
                future);
        turnedAway.ifPresent(future::deliver);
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
        Comment ready = Comment.of(decision, Limits.checkComment(comment, "comment"), services.masker());
        return answer(new Answer(null, requestId, null, operator, decision, ready, sentAt));
    }

    ClickResult answer(Answer answer) {
        return apply((machine, now) -> machine.answer(now, answer));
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

    RunGauges gauges() {
        return read(machine -> machine.gauges(services.threads().now().monotonic()));
    }

    private <T> T read(Function<RunMachine, T> query) {
        synchronized (machine) {
            return query.apply(machine);
        }
    }

    private <T> T apply(Event<T> event) {
        return apply(event, null);
    }

    /** Nothing is chained yet to {@code unreturned}, so this thread may complete it. */
    private <T> T apply(Event<T> event, @Nullable OutcomeFuture unreturned) {
        Step<T> step;
        List<Runnable> work = new ArrayList<>();
        synchronized (machine) {
            Moment now = services.threads().now();
            step = commit(event, now);
            step.effects().forEach(effect -> plan(effect, unreturned, work));
            CompletableFuture<Boolean> done = delivered;
            if (done != null && machine.isDelivered(now)) {
                work.add(() -> done.complete(true));
            }
        }
        // Counts come first, so that whoever sees an outcome also sees it counted.
        step.effects().forEach(effect -> services.telemetry().observe(id, effect));
        services.feeds().forEach(AuditFeed::flush);
        work.forEach(Runnable::run);
        return step.answer();
    }

    private <T> Step<T> commit(Event<T> event, Moment now) {
        boolean wasOpen = machine.isOpen();
        String oldCardId = machine.cardId();
        Step<T> step = event.applyTo(machine, now);
        if (wasOpen) {
            services.feeds().forEach(feed -> feed.enqueue(id, step.effects()));
        }
        if (wasOpen && !machine.isOpen()) {
            registry.freeKey(id, this);
        }
        if (!Objects.equals(oldCardId, machine.cardId())) {
            registry.moveCard(this, oldCardId, machine.cardId());
        }
        if (machine.isReleased()) {
            registry.remove(id);
        }
        alarmClock.set(now, step.alarm());
        return step;
    }

    /** Adds what an effect leaves to do once the lock is released. */
    private void plan(Effect effect, @Nullable OutcomeFuture unreturned, List<Runnable> work) {
        if (effect instanceof Effect.CallMessenger call) {
            work.add(() -> write(call.write()));
        } else if (effect instanceof Effect.CallGateway call) {
            work.add(() -> resolve(call.call()));
        } else if (effect instanceof Effect.Deliver deliver) {
            OutcomeFuture future =
                    Objects.requireNonNull(futures.remove(deliver.outcome().requestId()));
            Runnable complete = () -> future.deliver(deliver.outcome());
            // One task each, so that code chained to one outcome cannot hold up another.
            work.add(future == unreturned ? complete : () -> services.threads().execute(complete));
        } else if (effect == Effect.Notice.EXPIRED_ON_CARD
                && services.telemetry().shouldAdviseOnClicks()) {
            work.add(() -> services.threads().execute(services.deliveries()::adviseOnClicks));
        }
    }

    private void write(Write write) {
        services.deliveries()
                .write(
                        chat,
                        write,
                        () -> read(machine -> machine.stillWants(write)),
                        result -> apply((machine, now) -> machine.writeEnded(now, write, result)));
    }

    private void resolve(OutboxResult.Call call) {
        services.deliveries()
                .resolve(
                        call.resolution(),
                        () -> read(machine -> machine.stillWants(call)),
                        (reply, said) -> apply((machine, now) -> machine.gatewayReplied(now, call, reply, said)));
    }

    private void tick() {
        apply((machine, now) -> {
            alarmClock.rang();
            return machine.tick(now);
        });
    }

    @Override
    public String toString() {
        return "ApprovalRun[" + id + "]";
    }
}
