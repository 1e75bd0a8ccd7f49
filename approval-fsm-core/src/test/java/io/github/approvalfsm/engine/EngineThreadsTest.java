package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Scheduler;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The engine on its own threads and real time. */
class EngineThreadsTest extends RealEngineTestBase {
    @Test
    void aClickRunsNoHostCodeAndBlockedCodeDelaysNeitherItsCardNorOtherRuns() throws Exception {
        Set<Thread> hostThreads = ConcurrentHashMap.newKeySet();
        Runnable block = () -> {
            hostThreads.add(Thread.currentThread());
            gate.join();
        };
        Set<String> ended = ConcurrentHashMap.newKeySet();
        approvals = builder.listener(event -> {
                    if (event.run().key().startsWith("blocked")) {
                        block.run();
                    } else if (event instanceof AuditEvent.Ended) {
                        ended.add(event.run().key());
                    }
                })
                .gateway(resolution -> {
                    hostThreads.add(Thread.currentThread());
                    return CompletableFuture.completedFuture(Gateway.Reply.ACCEPTED);
                })
                .build();
        for (int i = 0; i < 20; i++) {
            String chat = "blocked" + i;
            approvals.open(chat, chat, ALICE).ask(request("1")).thenRun(block);
            assertThat(allow(chat).isAccepted()).isTrue();
            until(() -> messenger.cards.get(chat).face() instanceof CardView.Finished);
        }
        messenger.nextSend.put("stuck", () -> CompletableFuture.completedFuture(gate.join()));
        approvals.open("stuck", "stuck", ALICE).ask(request("1"));

        Future<Outcome> free = approvals.open("free", "free", ALICE).ask(request("1"));
        allow("free");

        assertThat(result(free).isApproved()).isTrue();
        until(() -> ended.contains("free"));
        assertThat(hostThreads).doesNotContain(Thread.currentThread()).allMatch(Thread::isDaemon);
    }

    @Test
    void aMessengerThatThrowsOrReturnsNothingCostsOnlyItsOwnCall() {
        approvals = builder.timing(Timing.WRITE_TIMEOUT, Duration.ofMillis(300)).build();
        List<Supplier<CompletionStage<String>>> faults = List.of(
                () -> null,
                () -> CompletableFuture.completedFuture(null),
                () -> CompletableFuture.completedFuture(" "),
                () -> gate,
                () -> {
                    throw new LinkageError("broken");
                });
        for (int i = 0; i < faults.size(); i++) {
            String chat = "chat" + i;
            messenger.nextSend.put(chat, faults.get(i));
            approvals.open(chat, chat, ALICE).ask(request("1"));
            assertThat(allow(chat).isAccepted()).isTrue();
        }
        assertThat(approvals.stats().failedWrites()).isGreaterThanOrEqualTo(faults.size());
        assertThat(gate).as("a stage that timed out is left alone").isNotDone();
    }

    @Test
    void aWrappedMessengerExceptionKeepsItsKind() throws Exception {
        approvals = builder.build();
        var wrapped = new ExecutionException(
                new IOException(new MessengerException(MessengerException.Kind.PERMANENT, "not in the chat")));
        messenger.nextSend.put("chat", () -> CompletableFuture.failedFuture(wrapped));
        assertThat(result(approvals.open("r", "chat", ALICE).ask(request("1"))).reason())
                .isEqualTo("not in the chat");
    }

    @Test
    void aGatewayThatThrowsOrReturnsNothingIsRetried() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        approvals = builder.gateway(resolution -> switch (calls.incrementAndGet()) {
                    case 1 -> null;
                    case 2 -> CompletableFuture.completedFuture(null);
                    case 3 -> throw new IllegalStateException("down");
                    default -> CompletableFuture.completedFuture(Gateway.Reply.ACCEPTED);
                })
                .build();
        Future<Outcome> outcome = approvals.open("r", "chat", ALICE).ask(request("1"));
        allow("chat");
        assertThat(result(outcome).isApproved()).isTrue();
        assertThat(approvals.stats().failedGatewayCalls()).isEqualTo(3);
    }

    @Test
    void anExecutorThatRejectsLosesNoOutcome() throws Exception {
        approvals = builder.executor(task -> {
                    throw new RejectedExecutionException();
                })
                .build();
        Future<Outcome> outcome = approvals.open("r", "chat", ALICE).ask(request("1"));
        allow("chat");
        assertThat(result(outcome).isApproved()).isTrue();
    }

    @Test
    void aFutureThatIsEndedFromOutsideIsWithdrawnBeforeItsChainedCodeRuns() {
        approvals = direct().build();
        List<Consumer<CompletableFuture<Outcome>>> ways = List.of(
                future -> future.cancel(false),
                future -> future.complete(null),
                future -> future.completeExceptionally(new TimeoutException()),
                future -> future.completeAsync(() -> null, Runnable::run),
                future -> future.orTimeout(0, TimeUnit.SECONDS),
                future -> future.obtrudeValue(null),
                future -> future.obtrudeException(new TimeoutException()));
        for (Consumer<CompletableFuture<Outcome>> end : ways) {
            try (ApprovalRun run = approvals.open("r", "chat", ALICE)) {
                CompletableFuture<Outcome> future = run.ask(request("1"));
                CompletableFuture<ClickResult> meanwhile =
                        future.handle((outcome, error) -> run.decide("1", Operator.of("alice"), Decision.ALLOW_ONCE));
                end.accept(future);
                assertThat(meanwhile.join().reason()).contains(ClickResult.Reason.WITHDRAWN);
                assertThat(future.exceptionally(error -> null).join())
                        .as("the caller's own ending stands")
                        .isNull();
            }
        }
    }

    @Test
    void aSchedulerThatRejectsLosesNoOutcome() throws Exception {
        approvals = builder.timeout(Duration.ofMillis(20))
                .scheduler(new Scheduler() {
                    @Override
                    public Instant now() {
                        return Instant.now();
                    }

                    @Override
                    public long nanoTime() {
                        return System.nanoTime();
                    }

                    @Override
                    public Timer schedule(Duration delay, Purpose purpose, Runnable task) {
                        throw new RejectedExecutionException();
                    }
                })
                .build();
        assertThat(result(approvals.open("r", "chat", ALICE).ask(request("1"))).kind())
                .isEqualTo(Outcome.Kind.EXPIRED);
    }

    @Test
    void aRequestExpiresOnTheRealClock() throws InterruptedException {
        approvals = builder.noTimeout().timeout(Duration.ofMillis(20)).build();
        assertThat(approvals.open("r", "chat", ALICE).askAndWait(request("1")).kind())
                .isEqualTo(Outcome.Kind.EXPIRED);
    }

    @Test
    void anInterruptedWaitWithdrawsItsRequest() {
        approvals = builder.build();
        ApprovalRun run = approvals.open("r", "chat", ALICE);
        Thread agent = Thread.currentThread();
        messenger.nextSend.put("chat", () -> {
            agent.interrupt();
            return CompletableFuture.completedFuture("chat");
        });
        assertThatThrownBy(() -> run.askAndWait(request("1"))).isInstanceOf(InterruptedException.class);
        assertThat(run.snapshot().recent()).extracting(Outcome::kind).containsExactly(Outcome.Kind.CANCELLED);
    }

    @Test
    void closingFromAListenerEndsEveryWait() throws Exception {
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        approvals = builder.listener(event -> {
                    if (event instanceof AuditEvent.Asked) {
                        approvals.close();
                        closed.complete(true);
                    }
                })
                .build();
        Future<Outcome> outcome = approvals.open("r", "chat", ALICE).ask(request("1"));
        assertThat(result(outcome).cause()).isEqualTo(Cause.SHUTDOWN);
        assertThat(closed.get(30, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void badCallsAreRefusedByName() {
        approvals = builder.maxOpenRuns(1).build();
        ApprovalRun run = approvals.open("r", "chat", ALICE);
        assertThatThrownBy(() -> approvals.open("r", "chat", ALICE)).hasMessageStartingWith("runKey is open already");
        assertThatThrownBy(() -> approvals.open("s", "chat", ALICE)).hasMessageContaining("maxOpenRuns");
        assertThatThrownBy(() -> approvals.open(" ", "chat", ALICE)).hasMessage("runKey is blank");
        assertThatThrownBy(() -> approvals.open("s", null, ALICE)).hasMessage("chat is null");
        assertThatThrownBy(() -> approvals.open("s", "chat", null)).hasMessage("approvers is null");
        assertThatThrownBy(() -> run.ask(null)).hasMessage("request is null");
        assertThatThrownBy(() -> run.cancel("")).hasMessage("requestId is blank");
        assertThatThrownBy(() -> builder.maxIdsPerRun(0)).hasMessageStartingWith("maxIdsPerRun must be");
        assertThatThrownBy(() -> builder.timing(Timing.WRITE_TIMEOUT, Duration.ZERO))
                .hasMessageStartingWith("WRITE_TIMEOUT must be");
        assertThatThrownBy(() -> builder.timing(Timing.SHORTEST_BACKOFF, Duration.ofHours(1))
                        .build())
                .hasMessageContaining("LONGEST_BACKOFF");
        run.close();
        assertThat(approvals.open("s", "chat", ALICE).isOpen()).isTrue();
        approvals.close();
        assertThatThrownBy(() -> approvals.open("t", "chat", ALICE)).hasMessage("the engine is closed");
    }

    @Test
    void aThousandOutcomesWhoseChainedCodeBlocksAllGetAThread() {
        approvals = builder.build();
        AtomicInteger blocked = new AtomicInteger();
        ApprovalRun run = approvals.open("r", "chat", ALICE);
        for (int i = 0; i < 1_000; i++) {
            run.ask(request("r" + i)).thenRun(() -> {
                blocked.incrementAndGet();
                gate.join();
            });
        }

        run.close();

        until(() -> blocked.get() == 1_000);
    }
}
