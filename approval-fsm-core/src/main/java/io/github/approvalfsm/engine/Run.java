package io.github.approvalfsm.engine;

import io.github.approvalfsm.WaitingRequest;
import io.github.approvalfsm.engine.budget.Turn;
import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.Opening;
import io.github.approvalfsm.machine.RunGauges;
import io.github.approvalfsm.machine.RunMachine;
import io.github.approvalfsm.machine.Step;
import io.github.approvalfsm.machine.card.CardResult;
import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.outbox.OutboxResult;
import io.github.approvalfsm.machine.requests.Answers;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.model.TypedIn;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.Scheduler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run's machine, with its lock and its timer.
 *
 * <p>The lock is the machine's monitor. Under it an event is committed, and the indexes, the timer and the listeners'
 * queues are brought in line; no host code but the scheduler's runs there. Effects are performed after it. Each result
 * comes back to this object, never through the run key, which is what fences one generation from the next.
 */
final class Run implements Ledger.Owner {

    /** One call of the machine. */
    @FunctionalInterface
    private interface Event<T> {
        Step<T> applyTo(RunMachine machine, Moment now);
    }

    private final Services services;
    private final Registry<Run> registry;
    private final RunId id;
    private final String chat;
    private final Origin origin;
    private final MessagePlace place;
    private final long openedAt;
    private final RunMachine machine;
    private final AlarmClock alarmClock;

    /** The future of each pending request, by its id. */
    private final Map<String, OutcomeFuture<?>> futures = new HashMap<>(2);

    private final RunTurns turns;

    /** Its own chat, and those that its cards have landed in. */
    private volatile List<String> chats;

    private @Nullable CompletableFuture<Boolean> delivered;

    Run(Services services, Registry<Run> registry, Opening opening) {
        this.services = services;
        this.registry = registry;
        chat = opening.chat();
        origin = opening.origin();
        chats = List.of(chat);
        place = services.ledger().placeOfAddress(chat);
        openedAt = services.threads().monotonic();
        Scheduler scheduler = services.threads().scheduler();
        id = opening.id();
        machine = new RunMachine(services.settings(), opening, services.names().nextSecret(), scheduler.jitterSeed());
        turns = new RunTurns(services.budget(), this::takeTurn);
        alarmClock = new AlarmClock(scheduler, this::tick);
    }

    /** Registers the run under its lock, so that no other event can come before its opening. */
    void open(Opening opening) {
        apply((machine, now) -> {
            registry.add(id, this);
            Teams.follow(machine, now, opening.approvers());
            return machine.open(now, opening);
        });
    }

    @Override
    public String chat() {
        return chat;
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public RunId id() {
        return id;
    }

    @Override
    public CompletableFuture<Outcome> ask(ApprovalRequest request) {
        if (Objects.requireNonNull(request, "request is null").question().isPresent()) {
            throw new IllegalArgumentException("the request stands for a question; give that to askQuestion");
        }
        services.deliveries().checkChats(request);
        return queue(request, services.pendingText().prepare(request, services.masker()), Effect.Deliver::outcome);
    }

    @Override
    public CompletableFuture<Answer> askQuestion(Question question) {
        ApprovalRequest request =
                Objects.requireNonNull(question, "question is null").asRequest();
        PreparedRequest prepared = services.deliveries().showsQuestions()
                ? services.pendingText().prepare(request, services.masker())
                : PreparedRequest.unshowableQuestion(request);
        return queue(
                request,
                prepared,
                ended -> Objects.requireNonNullElseGet(ended.answer(), () -> Answers.none(ended.outcome())));
    }

    private <T> CompletableFuture<T> queue(
            ApprovalRequest request, PreparedRequest prepared, Function<Effect.Deliver, T> resultOf) {

        boolean auditIsBehind = services.isAuditBehind();
        OutcomeFuture<T> future =
                new OutcomeFuture<>(this, request.id(), services.pendingText().releaseOf(prepared), resultOf);
        Optional<Outcome> turnedAway = apply(
                (machine, now) -> {
                    Teams.follow(machine, now, request);
                    Step<Optional<Outcome>> step = machine.ask(now, prepared, auditIsBehind);
                    if (step.result().isEmpty()) {
                        futures.put(request.id(), future);
                        services.ledger().asked(this, request);
                    }
                    return step;
                },
                future);
        turnedAway.ifPresent(outcome -> future.deliver(new Effect.Deliver(outcome, null)));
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
    public ClickResult decide(String requestId, Operator operator, Decision decision, String comment, TypedIn typedIn) {
        return decideAt(requestId, operator, decision, comment, Objects.requireNonNull(typedIn, "typedIn is null"));
    }

    private ClickResult decideAt(
            String requestId, Operator operator, Decision decision, String comment, @Nullable TypedIn typedIn) {
        Limits.checkId(requestId, "requestId");
        Objects.requireNonNull(operator, "operator is null");
        Objects.requireNonNull(decision, "decision is null");
        Comment ready = Comment.of(decision, Limits.cutComment(comment), services.masker());
        return submit(new Submission(null, requestId, null, operator, decision, ready, typedIn));
    }

    ClickResult submit(Submission submission) {
        return apply((machine, now) -> machine.submit(now, submission));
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
    public boolean report(String requestId, Execution execution) {
        Limits.checkId(requestId, "requestId");
        Comment note = Comment.of(
                Objects.requireNonNull(execution, "execution is null").note(), services.masker());
        return apply((machine, now) -> machine.report(now, requestId, execution, note));
    }

    @Override
    public boolean recordUnasked(ApprovalRequest request, boolean allowed, String reason) {
        Objects.requireNonNull(request, "request is null");
        String explanation = Limits.cutComment(reason);
        return !services.isAuditBehind()
                && apply((machine, now) -> machine.recordUnasked(now, request, allowed, explanation));
    }

    @Override
    public void setApprovers(Approvers approvers) {
        Objects.requireNonNull(approvers, "approvers is null");
        apply((machine, now) -> {
            Teams.follow(machine, now, approvers);
            return machine.setApprovers(now, approvers);
        });
    }

    @Override
    public Optional<RequestState> stateOf(String requestId) {
        Limits.checkId(requestId, "requestId");
        return read(machine -> machine.stateOf(requestId));
    }

    @Override
    public RunSnapshot snapshot() {
        return readWithTeams(RunMachine::snapshot);
    }

    @Override
    public boolean isOpen() {
        return read(RunMachine::isOpen);
    }

    @Override
    public void close(@Nullable String reason) {
        String why = Limits.cutComment(reason);
        apply((machine, now) -> machine.close(now, why.isEmpty() ? "the run was closed" : why));
    }

    @Override
    public boolean stop(Operator person) {
        Objects.requireNonNull(person, "person is null");
        return apply((machine, now) -> machine.stop(now, person));
    }

    @Override
    public Optional<Operator> stoppedBy() {
        return read(RunMachine::stoppedBy);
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

    @Override
    public List<String> chats() {
        return chats;
    }

    @Override
    public boolean mayDecide(String requestId, Operator person) {
        return readWithTeams(machine -> machine.mayDecide(requestId, person));
    }

    @Override
    public boolean isApprover(String requestId, Operator person) {
        return readWithTeams(machine -> machine.isApprover(requestId, person));
    }

    @Override
    public MessagePlace place() {
        return place;
    }

    @Override
    public long openedAt() {
        return openedAt;
    }

    Optional<WaitingRequest> waitingFor(Operator person) {
        return readWithTeams(
                machine -> machine.waitingFor(person, (request, cards) -> new WaitingRequest(this, request, cards)));
    }

    RunGauges gauges() {
        return read(machine -> machine.gauges(services.threads().monotonic()));
    }

    /** For a query whose result depends on who is in a team. */
    private <T> T readWithTeams(Function<RunMachine, T> query) {
        if (read(Teams::haveChanged)) {
            apply(RunMachine::tick);
        }
        return read(query);
    }

    private <T> T read(Function<RunMachine, T> query) {
        synchronized (machine) {
            return query.apply(machine);
        }
    }

    private <T> T apply(Event<T> event) {
        return apply(event, null);
    }

    /** {@code unreturned} is a future that its caller has yet to get, so completing it here runs no host code. */
    private <T> T apply(Event<T> event, @Nullable OutcomeFuture<?> unreturned) {
        Step<T> step;
        List<Runnable> work = new ArrayList<>();
        synchronized (machine) {
            Moment now = services.threads().now();
            step = commit(event, now);
            step.effects().forEach(effect -> plan(effect, unreturned, work));
            CompletableFuture<Boolean> done = delivered;
            if (done != null && machine.isDelivered()) {
                work.add(() -> done.complete(true));
            }
        }
        // Counts come first, so that whoever sees an outcome also sees it counted.
        step.effects().forEach(effect -> services.telemetry().observe(id, effect));
        services.feeds().forEach(AuditFeed::flush);
        work.forEach(Runnable::run);
        return step.result();
    }

    private <T> Step<T> commit(Event<T> event, Moment now) {
        boolean wasOpen = machine.isOpen();

        Teams.refresh(machine, now);
        Step<T> step = event.applyTo(machine, now);
        services.feeds().forEach(feed -> feed.enqueue(id, step.effects(), wasOpen));
        if (wasOpen && !machine.isOpen()) {
            registry.freeKey(id, this);
        }

        if (machine.isReleased()) {
            registry.remove(id);
        }
        alarmClock.set(now.monotonic(), step.alarm());
        return step;
    }

    /** Adds what an effect leaves to do once the lock is released. */
    private void plan(Effect effect, @Nullable OutcomeFuture<?> unreturned, List<Runnable> work) {
        if (effect instanceof Effect.ForCard forCard) {
            plan(forCard.need(), work);
        } else if (effect instanceof Effect.CallGateway call) {
            work.add(() -> resolve(call.call()));
        } else if (effect instanceof Effect.Deliver deliver) {
            OutcomeFuture<?> future =
                    Objects.requireNonNull(futures.remove(deliver.outcome().requestId()));
            services.ledger().ended(this, deliver.outcome(), services.threads().monotonic());
            Runnable complete = () -> future.deliver(deliver);
            // One task each, so that code chained to one outcome cannot hold up another.
            work.add(future == unreturned ? complete : () -> services.threads().execute(complete));
        } else if (effect == Effect.Notice.EXPIRED_ON_CARD
                && services.telemetry().shouldAdviseOnClicks()) {
            work.add(() -> services.threads().execute(services.deliveries()::adviseOnClicks));
        }
    }

    private void plan(CardResult need, List<Runnable> work) {
        turns.follow(need, work);
        if (need instanceof CardResult.Start start) {
            work.add(() -> write(start.write()));
        } else if (need instanceof CardResult.Posted posted) {
            registry.addCard(posted.cardId(), this);
            chats = chats.contains(posted.chat())
                    ? chats
                    : Stream.concat(chats.stream(), Stream.of(posted.chat())).toList();
        } else if (need instanceof CardResult.Forgotten forgotten) {
            registry.removeCard(forgotten.cardId(), this);
        }
    }

    private void takeTurn(int writer, Turn turn) {
        apply((machine, now) -> turns.deliver(machine, now, writer, turn));
    }

    private void write(Write write) {
        services.deliveries().write(write, () -> stillWants(write), result -> {
            apply((machine, now) -> machine.writeEnded(now, write, result));
            services.ledger().sent(write, result);
        });
    }

    private boolean stillWants(Write write) {
        boolean wanted = read(machine -> machine.stillWants(write));
        if (wanted) {
            services.ledger().sending(write);
        } else {
            apply((machine, now) -> machine.writeSkipped(now, write));
        }
        return wanted;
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
