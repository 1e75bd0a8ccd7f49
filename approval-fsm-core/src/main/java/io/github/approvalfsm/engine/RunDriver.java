package io.github.approvalfsm.engine;

import static io.github.approvalfsm.engine.EngineLog.LOG;

import io.github.approvalfsm.engine.budget.Turn;
import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.Opening;
import io.github.approvalfsm.machine.RunMachine;
import io.github.approvalfsm.machine.Step;
import io.github.approvalfsm.machine.card.CardResult;
import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.outbox.OutboxResult;
import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Ending;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.Prompt;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.spi.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run's machine, with its lock, its timer and its turns in the write budget.
 *
 * <p>The lock is the machine's monitor. Under it an event is committed, and the indexes, the timer and the listeners'
 * queues are brought in line; no host code but the scheduler's runs there. Effects are performed after it. Each result
 * comes back to this object, never through the run key, which is what fences one generation from the next.
 */
final class RunDriver<R extends Directory.Listed> {
    /** One call of the machine. */
    @FunctionalInterface
    interface Event<T> {
        Step<T> applyTo(RunMachine machine, Moment now);
    }

    private final Services services;
    private final Registry<R> registry;
    private final R run;
    private final RunMachine machine;
    private final AlarmClock alarmClock;
    private final Listing listing;
    private final GrantHolder holder;
    private final Teams teams = new Teams(this::teamChanged);

    /** The turn that each of the run's writers waits for or is using. */
    private final Map<Integer, Turn> turns = new TreeMap<>();

    /** Its own address and chat, and the chats that its cards have landed in. */
    private volatile List<String> chats;

    private @Nullable CompletableFuture<Boolean> delivered;

    RunDriver(Services services, Registry<R> registry, R run, Opening opening) {
        this.services = services;
        this.registry = registry;
        this.run = run;
        holder = GrantHolder.of(opening, services.directory(), services.grants().isAmongReplicas());
        listing = new Listing(services.directory(), run, holder.conversation());
        chats = List.of(opening.address());
        addChat(opening.chat());
        Scheduler scheduler = services.threads().scheduler();
        machine = new RunMachine(services.settings(), opening, services.names().nextSecret(), scheduler.jitterSeed());
        alarmClock = new AlarmClock(scheduler, this::tick);
    }

    /** Registers the run under its lock, so that no other event can come before its opening. */
    void open(Opening opening, Optional<Said> task) {
        Optional<String> thread = services.addresses().threadOf(opening.address());
        apply((machine, now) -> {
            registry.add(run.id(), run);
            listing.open(opening, thread, task);
            return machine.open(now, opening);
        });
    }

    void ask(Prompt request, PreparedRequest prepared, OutcomeFuture<?> future) {
        boolean auditIsBehind = services.isAuditBehind();
        boolean mayUseGrant = request instanceof ApprovalRequest asked
                && asked.grantDuration().isPresent();
        List<String> threadsOfCopies = request instanceof ApprovalRequest asked
                ? services.addresses().conversationsOfCopies(asked)
                : List.of();
        List<Runnable> work = new ArrayList<>();
        Optional<Ending> turnedAway = apply(
                (machine, now) -> {
                    boolean isQuestion = request instanceof Question;
                    String code = isQuestion ? "" : listing.takeCode(services.names());
                    PreparedRequest ready = mayUseGrant
                            ? prepared.withGrants(services.grants().of(holder, now, work), holder.isAlone())
                            : prepared;
                    Step<Optional<Ending>> step = machine.ask(now, ready.withCode(code), auditIsBehind);
                    if (step.result().isEmpty()) {
                        listing.asked(
                                new Directory.Waiting(run, request.id(), code, isQuestion), future, threadsOfCopies);
                    } else {
                        listing.freeCode(code);
                        services.pendingText().release(future.textLength);
                    }
                    return step;
                },
                future,
                mayUseGrant,
                work);
        turnedAway.ifPresent(future::deliver);
    }

    ClickResult submit(Submission submission) {
        boolean mayGiveGrant = submission.action() == Decision.ALLOW_FOR_A_WHILE;
        ClickResult result =
                apply((machine, now) -> machine.submit(now, submission), null, mayGiveGrant, new ArrayList<>());
        if (submission.action() instanceof Click.Stop
                && result.reason().equals(Optional.of(ClickResult.Reason.RUN_ENDED))) {
            // The button came too late for the run, but not for the grants that outlive it.
            services.grants().stopIn(holder.conversation(), submission.operator(), true);
        }
        return result;
    }

    boolean stop(Operator person) {
        List<Runnable> work = new ArrayList<>();
        Event<Boolean> stop = (machine, now) -> {
            if (!machine.isOpen()) {
                // Grants outlive their runs, so a stop that comes too late for the run still ends them.
                services.grants().runStopped(holder, person, work);
            }
            return machine.stop(now, person);
        };
        return apply(stop, null, false, work);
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

    Optional<Directory.Waiting> waitingOn(Operator person) {
        return readWithTeams(machine -> machine.undecidedFor(person).map(listing::waiting));
    }

    List<String> chats() {
        return chats;
    }

    /** For a query whose result depends on who is in a team. */
    <T> T readWithTeams(Function<RunMachine, T> query) {
        if (read(RunMachine::teamsHaveChanged)) {
            apply(RunMachine::tick);
        }
        return read(query);
    }

    <T> T read(Function<RunMachine, T> query) {
        synchronized (machine) {
            return query.apply(machine);
        }
    }

    <T> T apply(Event<T> event) {
        return apply(event, null, false, new ArrayList<>());
    }

    /** {@code unreturned} is a future that its caller has yet to get, so completing it here runs no host code. */
    private <T> T apply(
            Event<T> event, @Nullable OutcomeFuture<?> unreturned, boolean needsGrants, List<Runnable> work) {
        Step<T> step;
        synchronized (machine) {
            step = needsGrants ? services.grants().unchangedDuring(() -> commit(event, work)) : commit(event, work);
            for (Effect effect : step.effects()) {
                plan(effect, unreturned, work);
            }
            // A team may have changed after this step read it, and before it was watched.
            if (teams.watchOnly(machine.teams()) && machine.teamsHaveChanged()) {
                work.add(this::teamChanged);
            }
            CompletableFuture<Boolean> done = delivered;
            if (done != null && machine.isDelivered()) {
                work.add(() -> done.complete(true));
            }
        }
        // Counts come first, so that whoever sees an outcome also sees it counted.
        services.telemetry().observe(run.id(), step.effects());
        services.feeds().forEach(AuditFeed::flush);
        work.forEach(Runnable::run);
        return step.result();
    }

    private <T> Step<T> commit(Event<T> event, List<Runnable> work) {
        Moment now = services.threads().now();
        boolean wasOpen = machine.isOpen();

        machine.rereadTeams(now);
        Step<T> step = event.applyTo(machine, now);
        services.feeds().forEach(feed -> feed.enqueue(run.id(), step.effects(), wasOpen));
        services.grants().follow(holder, this::lastNewsOf, step.effects(), work);
        if (wasOpen && !machine.isOpen()) {
            machine.stoppedBy().ifPresent(person -> services.grants().runStopped(holder, person, work));
            services.grants().runEnded(holder, work);
            registry.freeKey(run.id(), run);
            listing.close();
        }

        if (machine.isReleased()) {
            registry.remove(run.id());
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
            OutcomeFuture<?> future = listing.ended(deliver.requestId());
            // Whoever sees the future done must find room for the next request.
            services.pendingText().release(future.textLength);
            Runnable complete = () -> future.deliver(deliver.ending());
            // One task each, so that code chained to one outcome cannot hold up another.
            work.add(future == unreturned ? complete : () -> services.threads().execute(complete));
        } else if (effect == Effect.Notice.EXPIRED_ON_CARD
                && services.telemetry().shouldAdviseOnClicks()) {
            work.add(() -> services.threads().execute(this::adviseOnClicks));
        }
    }

    private void plan(CardResult need, List<Runnable> work) {
        SharedBudget budget = services.budget();
        if (need instanceof CardResult.AskTurn ask) {
            dropTurn(ask.writer(), work);
            turns.put(ask.writer(), budget.ask(ask.wanted(), turn -> takeTurn(ask.writer(), turn), work));
        } else if (need instanceof CardResult.DropTurn unwanted) {
            dropTurn(unwanted.writer(), work);
        } else if (need instanceof CardResult.Start start) {
            Write write = start.write();
            budget.begin(Objects.requireNonNull(turns.get(write.writer())));
            if (write.cardId() == null) {
                listing.sendBegan(write.writer(), services.addresses().chatOf(write.chat()));
            }
            work.add(() -> write(write));
        } else if (need instanceof CardResult.Ended ended) {
            budget.end(Objects.requireNonNull(turns.remove(ended.writer())), ended.result(), work);
            listing.endSendOf(ended.writer(), work);
        } else if (need instanceof CardResult.Posted posted) {
            PostedCard card = posted.card();
            listing.posted(posted.requestId(), card.id(), card.chat());
            registry.addCard(card.id(), run);
            if (machine.hasOwnCardIn(card.chat())) {
                // Only a card tells which chat a person's address leads to.
                listing.addOwnChat(card.chat());
            }
            addChat(card.chat());
        } else if (need instanceof CardResult.TaskPosted posted) {
            listing.taskCardPosted(posted.card().id(), posted.card().chat());
            addChat(posted.card().chat());
        } else if (need instanceof CardResult.Forgotten forgotten) {
            registry.removeCard(forgotten.cardId(), run);
        }
    }

    private void addChat(String chat) {
        chats = chats.contains(chat)
                ? chats
                : Stream.concat(chats.stream(), Stream.of(chat)).toList();
    }

    private void dropTurn(int writer, List<Runnable> work) {
        Turn turn = turns.remove(writer);
        if (turn != null) {
            services.budget().drop(turn, work);
            listing.endSendOf(writer, work);
        }
    }

    /** Gives the machine a turn that was granted or denied, unless its writer has dropped it on the way. */
    private void takeTurn(int writer, Turn turn) {
        apply((machine, now) -> {
            if (turns.get(writer) != turn) {
                return machine.tick(now);
            }
            WriteResult.Failure denial = turn.denial();
            if (denial == null) {
                return machine.takeTurn(now, writer);
            }
            turns.remove(writer);
            return machine.turnDenied(now, writer, denial);
        });
    }

    private void write(Write write) {
        Port.Caller caller = new Port.Caller() {
            @Override
            public boolean stillWants() {
                return read(machine -> machine.stillWants(write));
            }

            @Override
            public void skipped() {
                apply((machine, now) -> machine.writeSkipped(now, write));
            }
        };
        services.deliveries()
                .write(write, caller, result -> apply((machine, now) -> machine.writeEnded(now, write, result)));
    }

    private void resolve(OutboxResult.Call call) {
        services.deliveries()
                .resolve(
                        call.resolution(),
                        () -> read(machine -> machine.stillWants(call)),
                        (reply, said) -> apply((machine, now) -> machine.gatewayReplied(now, call, reply, said)));
    }

    private void adviseOnClicks() {
        LOG.warn(
                "A request expired on its card, and no click has ever reached this engine. {}",
                services.messenger().adviceWhenNoClickArrives());
    }

    private void lastNewsOf(String grantId, Optional<Cause> end) {
        apply((machine, now) -> machine.lastNewsOf(now, grantId, end));
    }

    private void teamChanged() {
        services.threads().execute(() -> apply(RunMachine::tick));
    }

    private void tick() {
        apply((machine, now) -> {
            alarmClock.rang();
            return machine.tick(now);
        });
    }
}
