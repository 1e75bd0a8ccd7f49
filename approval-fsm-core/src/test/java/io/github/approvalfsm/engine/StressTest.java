package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.Stats;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Resolution;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StressTest {
    private static final int THREADS = 16;
    private static final int RUNS = 1_000;
    private static final int CALLS_PER_THREAD = 6_000;

    private final ScriptedMessenger messenger = new ScriptedMessenger();
    private final Map<CompletableFuture<Outcome>, ApprovalRequest> futures = new ConcurrentHashMap<>();
    private final Map<ApprovalRequest, List<Outcome>> audited = new ConcurrentHashMap<>();
    private final Map<String, Set<Decision>> verdicts = new ConcurrentHashMap<>();
    private final AtomicInteger auditedAfterEnd = new AtomicInteger();
    private final Set<RunId> endedRuns = ConcurrentHashMap.newKeySet();

    private static Set<Thread> engineThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("approval-fsm-"))
                .collect(Collectors.toSet());
    }

    @Test
    void sixteenThreadsFightOverAThousandRuns() throws Exception {
        Set<Thread> before = engineThreads();
        Approvals.Builder builder = Approvals.builder(messenger)
                .timeout(Duration.ofMillis(500))
                .listener(this::record)
                .gateway(this::resolve);
        for (Timing pause : List.of(Timing.WRITE_SPACING, Timing.CLICK_PAUSE, Timing.DOUBLE_TAP)) {
            builder.timing(pause, Duration.ofMillis(1));
        }
        Approvals approvals =
                builder.timing(Timing.SHUTDOWN_WAIT, Duration.ofSeconds(60)).build();
        ExecutorService fighters = Executors.newFixedThreadPool(THREADS);
        List<Future<?>> fights = IntStream.range(0, THREADS)
                .<Future<?>>mapToObj(seed -> fighters.submit(() -> fight(approvals, new Random(seed))))
                .toList();
        for (Future<?> fight : fights) {
            fight.get(2, TimeUnit.MINUTES);
        }
        fighters.shutdown();

        approvals.close();

        await().atMost(Duration.ofSeconds(30)).until(() -> before.containsAll(engineThreads()));
        Stats stats = approvals.stats();
        assertThat(stats.openRuns() + stats.closingRuns()).isZero();
        assertThat(stats.droppedAuditEvents()).isZero();
        assertThat(stats.outcomes().get(Outcome.Kind.APPROVED)).isPositive();
        assertThat(stats.outcomes().values().stream().mapToLong(count -> count).sum())
                .isEqualTo(futures.size());
        assertThat(auditedAfterEnd).hasValue(0);
        assertThat(verdicts.values().stream().filter(heard -> heard.size() > 1)).isEmpty();
        futures.forEach((future, request) -> {
            Outcome outcome = future.getNow(null);
            assertThat(outcome).isNotNull();
            // A request that found its run ended comes after the audit trail's last event.
            List<Outcome> otherwise = outcome.kind() == Outcome.Kind.RUN_ENDED ? List.of(outcome) : List.of();
            assertThat(audited.getOrDefault(request, otherwise)).containsExactly(outcome);
        });
    }

    private void fight(Approvals approvals, Random random) {
        for (int i = 0; i < CALLS_PER_THREAD; i++) {
            // All threads sweep the keys together, so that they really meet.
            String key = "run" + (i / 3 + random.nextInt(3)) % RUNS;
            String id = "r" + random.nextInt(12);
            Optional<ApprovalRun> found = approvals.find(key);
            if (found.isEmpty()) {
                try {
                    approvals.open(key, key, Approvers.of("alice"));
                } catch (IllegalStateException lostTheRace) {
                    assertThat(lostTheRace).hasMessageContaining("open already");
                }
                continue;
            }
            ApprovalRun run = found.get();
            Decision decision = random.nextBoolean() ? Decision.ALLOW_ONCE : Decision.REJECT;
            switch (random.nextInt(12)) {
                case 0 -> run.close();
                case 1 -> run.cancel(id);
                case 2 -> run.decidedElsewhere(id, decision);
                case 3, 4 ->
                    run.snapshot()
                            .active()
                            .ifPresent(active -> run.decide(active.id(), Operator.of("alice"), decision));
                case 5, 6, 7 ->
                    Optional.ofNullable(messenger.cards.get(key))
                            .flatMap(CardView::ticket)
                            .ifPresent(
                                    ticket -> approvals.click(Click.of(ticket, null, Operator.of("alice"), decision)));
                default -> {
                    ApprovalRequest request =
                            ApprovalRequest.builder("bash").id(id).build();
                    futures.put(run.ask(request), request);
                }
            }
        }
    }

    private void record(AuditEvent event) {
        // A card may land, or lose its buttons, after its run has ended.
        boolean isOfCard = event instanceof AuditEvent.CardPosted || event instanceof AuditEvent.CardSettled;
        if (endedRuns.contains(event.run()) && !isOfCard) {
            auditedAfterEnd.incrementAndGet();
        } else if (event instanceof AuditEvent.RunEnded) {
            endedRuns.add(event.run());
        } else if (event instanceof AuditEvent.Ended ended) {
            audited.computeIfAbsent(ended.request(), request -> new CopyOnWriteArrayList<>())
                    .add(ended.outcome());
        }
    }

    private CompletionStage<Gateway.Reply> resolve(Resolution resolution) {
        verdicts.computeIfAbsent(resolution.generation() + resolution.requestId(), key -> ConcurrentHashMap.newKeySet())
                .add(resolution.decision());
        return CompletableFuture.completedFuture(Gateway.Reply.ACCEPTED);
    }
}
