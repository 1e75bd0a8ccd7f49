package io.github.approvalfsm.engine;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.machine.Opening;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.requests.Ticket;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.RecentEnding;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.Stats;
import io.github.approvalfsm.model.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Opens runs, takes each click to its run, and shuts everything down in order. */
public final class Engine {
    private final Services services;
    private final Registry<Run> registry;
    private final Replies replies;

    public Engine(EngineOptions options) {
        services = Services.of(options);
        registry = new Registry<>(options.maxOpenRuns());
        replies = new Replies(
                services.threads(),
                services.budget(),
                services.deliveries(),
                Duration.ofMillis(services.settings().timings().of(Timing.WRITE_TIMEOUT)));
    }

    public ApprovalRun open(String runKey, String chat, Approvers approvers, Origin origin) {
        services.deliveries().checkChat(chat);
        RunId id = new RunId(runKey, services.names().next(Ticket.GENERATION_LENGTH));
        Opening opening = new Opening(
                id,
                chat,
                approvers,
                origin,
                Comment.of(origin.title(), services.masker()),
                origin.requester()
                        .filter(services.deliveries()::recognises)
                        .map(Operator::ids)
                        .orElse(List.of()));
        Run run = new Run(services, registry, opening);
        run.open(opening);
        return run;
    }

    public Optional<ApprovalRun> find(String runKey) {
        return Optional.ofNullable(registry.byKey(runKey));
    }

    public List<ApprovalRun> runsIn(String chat) {
        return registry.all().stream()
                .filter(run -> run.isIn(chat) && run.isOpen())
                .map(ApprovalRun.class::cast)
                .toList();
    }

    public Optional<RecentEnding> recentEnding(String chat, String requestId) {
        return services.recentEndings().find(services.threads().monotonic(), chat, requestId);
    }

    public CompletableFuture<Boolean> reply(String chat, String messageId, String text) {
        return replies.post(chat, messageId, services.names().next(Ticket.GENERATION_LENGTH) + "-reply", text);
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
        Comment comment = Comment.of(click.decision(), click.comment(), services.masker());
        return run.submit(new Submission(
                ticket,
                click.requestId().orElse(null),
                click.cardId().orElse(null),
                click.operator(),
                click.decision(),
                comment,
                null));
    }

    public String instanceId() {
        return services.settings().rules().instance();
    }

    public Stats stats() {
        return services.budget()
                .addGauges(services.telemetry()
                        .stats(registry.all().stream().map(Run::gauges).iterator()));
    }

    public void close() {
        if (!registry.close()) {
            return;
        }
        Threads threads = services.threads();
        Duration limit = Duration.ofMillis(services.settings().timings().of(Timing.SHUTDOWN_WAIT));
        List<Run> runs = registry.all().stream()
                .sorted(Comparator.comparing(run -> run.id().key()))
                .toList();
        try {
            List<CompletableFuture<Boolean>> finished = new ArrayList<>();
            services.budget().closing();
            finished.add(replies.drained());
            runs.forEach(run -> finished.add(run.shutDown()));
            services.feeds().forEach(feed -> finished.add(feed.drained()));
            threads.scheduler().await(CompletableFuture.allOf(finished.toArray(CompletableFuture<?>[]::new)), limit);
            abandon(runs);
            threads.awaitLastTasks();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            abandon(runs);
            services.feeds().forEach(AuditFeed::close);
            threads.close();
        }
    }

    private void abandon(List<Run> runs) {
        runs.forEach(Run::abandon);
        replies.close();
    }
}
