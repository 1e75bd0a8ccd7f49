package io.github.approvalfsm.engine;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.WaitingRequest;
import io.github.approvalfsm.machine.Opening;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.requests.Ticket;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.Stats;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.spi.Masker;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Opens runs, takes each click to its run, and shuts everything down in order. */
public final class Engine {
    private static final Duration LAST_EVENTS_WAIT = Duration.ofSeconds(1);

    private final Services services;
    private final Registry<Run> registry;
    private final Replies replies;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Completes when shutdown has begun and the runs that it ended have delivered everything. */
    private final CompletableFuture<Boolean> runsFinished = new CompletableFuture<>();

    public Engine(EngineOptions options) {
        services = Services.of(options);
        registry = new Registry<>(options.maxOpenRuns());
        replies = new Replies(services);
    }

    public ApprovalRun open(String runKey, String address, Approvers approvers, Origin origin) {
        services.addresses().check(address);
        services.addresses().check(approvers);
        RunId id = new RunId(runKey, services.names().next(Ticket.GENERATION_LENGTH));
        Opening opening = new Opening(
                id,
                address,
                services.addresses().chatOf(address),
                approvers,
                origin,
                Comment.of(origin.title(), services.masker()),
                origin.requester()
                        .filter(this::isKnownByClicks)
                        .map(Operator::ids)
                        .orElse(List.of()));
        Run run = new Run(services, registry, opening);
        Optional<Said> task = directory().taskOf(runKey, address);
        run.open(opening, task);
        task.ifPresent(message -> directory().opened(message, run));
        return run;
    }

    public ApprovalRun open(Said message, String text, Approvers approvers) {
        services.addresses().noteChat(message.id(), message.chat());
        Origin origin = new Origin(
                text.length() <= Origin.TITLE_LENGTH ? text : "",
                Optional.of(message.sender()).filter(sender -> !sender.ids().isEmpty()));
        return open(message.id(), message.id(), approvers, origin);
    }

    public boolean wasStopped(Said message) {
        return directory().earlyStops().whoStopped(message, person -> false).isPresent();
    }

    private boolean isKnownByClicks(Operator person) {
        return person.ids().stream().anyMatch(services.messenger()::isOnEveryClick);
    }

    public Optional<ApprovalRun> find(String runKey) {
        return Optional.ofNullable(registry.byKey(runKey));
    }

    public List<ApprovalRun> runsIn(String chat) {
        return registry.all().stream()
                .filter(run -> run.chats().contains(chat) && run.isOpen())
                .map(ApprovalRun.class::cast)
                .toList();
    }

    public List<WaitingRequest> waitingFor(Operator person) {
        return registry.all().stream()
                .flatMap(run -> run.waitingFor(person).stream())
                .sorted(Comparator.comparing(
                                (WaitingRequest found) -> found.request().createdAt())
                        .thenComparing(found -> found.run().id().key()))
                .toList();
    }

    public Grants grants() {
        return services.grants();
    }

    public Directory directory() {
        return services.directory();
    }

    /** Returns whether a run still knows this card, though its request may have ended. */
    public boolean hasCard(String cardId) {
        return registry.byCard(cardId) != null;
    }

    public Masker masker() {
        return services.masker();
    }

    public Threads threads() {
        return services.threads();
    }

    public CompletableFuture<Boolean> reply(String chat, String messageId, String text) {
        return replies.post(chat, messageId, ReplyParts.of(text), stopFromNowOn(messageId));
    }

    public CompletableFuture<Boolean> reply(String chat, String messageId, RichText text) {
        return replies.post(chat, messageId, ReplyParts.of(text), stopFromNowOn(messageId));
    }

    /** A host that replies to a task which is stopped already has something to say about that, so all of it is posted. */
    private BooleanSupplier stopFromNowOn(String messageId) {
        Optional<ApprovalRun> run = find(messageId);
        Optional<Said> task = directory().messages.get(messageId);
        BooleanSupplier isStopped = () -> run.flatMap(ApprovalRun::stoppedBy).isPresent()
                || task.filter(this::wasStopped).isPresent();
        return isStopped.getAsBoolean() ? () -> false : isStopped;
    }

    /** No run writes a card that a dead process has left, so one write is enough to end it. */
    public CompletableFuture<LeftCard.Result> endLeftCard(LeftCard left) {
        if (left.instance().equals(instanceId()) || hasCard(left.card().id())) {
            return CompletableFuture.completedFuture(LeftCard.Result.LIVE);
        }
        return replies.end(left);
    }

    public ClickResult click(Click click) {
        Telemetry telemetry = services.telemetry();
        telemetry.clickArrived();
        Ticket ticket = click.ticket().map(Ticket::parse).orElse(null);
        if (click.ticket().isPresent() && ticket == null) {
            return telemetry.refusedWithoutRun(ClickResult.refused(ClickResult.Reason.MALFORMED_TICKET));
        }
        if (ticket != null && !ticket.instance().equals(instanceId())) {
            return telemetry.refusedWithoutRun(ClickResult.otherInstance(ticket.instance()));
        }
        Run run = ticket != null
                ? registry.byGeneration(ticket.generation())
                : registry.byCard(click.cardId().orElseThrow());
        if (run == null) {
            return telemetry.refusedWithoutRun(ClickResult.refused(ClickResult.Reason.UNKNOWN_RUN));
        }
        Comment comment = Comment.of(click.action(), click.comment());
        return run.submit(new Submission(
                ticket,
                click.requestId().orElse(null),
                click.cardId().orElse(null),
                click.operator(),
                click.action(),
                comment,
                null));
    }

    public Optional<String> otherOwnerOf(Click click) {
        return click.ticket().map(Ticket::parse).map(Ticket::instance).filter(owner -> !owner.equals(instanceId()));
    }

    public String instanceId() {
        return services.settings().rules().instance();
    }

    public Stats stats() {
        return services.telemetry()
                .stats(
                        registry.all().stream().map(Run::gauges).toList(),
                        services.budget().gauges());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // None of the futures can fail.
    public void beginShutdown() {
        if (registry.close()) {
            services.budget().closing();
            grants().close();
            allOf(runsByKey().stream().map(Run::shutDown)).thenRun(() -> runsFinished.complete(true));
        }
    }

    public boolean isOpen() {
        return !registry.isClosed();
    }

    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        Threads threads = services.threads();
        Duration limit = Duration.ofMillis(services.settings().timings().of(Timing.SHUTDOWN_WAIT));
        try {
            beginShutdown();
            // Replies are looked at last, because an agent that has just been cancelled may still want to say so.
            CompletableFuture<Boolean> finished = allOf(
                            services.feeds().stream().map(AuditFeed::drained))
                    .thenCompose(audited -> runsFinished)
                    .thenCompose(delivered -> replies.drained());
            threads.scheduler().await(finished, limit);
            abandon();
            // The last writes have added events, which tell a later process what is left to do.
            threads.scheduler()
                    .await(
                            allOf(services.feeds().stream().map(AuditFeed::drained)),
                            Collections.min(List.of(limit, LAST_EVENTS_WAIT)));
            threads.awaitLastTasks();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            abandon();
            services.feeds().forEach(AuditFeed::close);
            threads.close();
        }
    }

    private void abandon() {
        runsByKey().forEach(Run::abandon);
        replies.close();
    }

    /** A fixed order makes a shutdown on virtual time repeatable. */
    private List<Run> runsByKey() {
        return registry.all().stream()
                .sorted(Comparator.comparing(run -> run.id().key()))
                .toList();
    }

    private static CompletableFuture<Void> allOf(Stream<CompletableFuture<Boolean>> futures) {
        return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
    }
}
