package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Messenger;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** No fault of the host's code keeps a future from ending, or another run from its card. */
class HostFaultsTest extends RealEngineTestBase {
    private final ThreadPoolExecutor oneThread = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>(), new ThreadPoolExecutor.CallerRunsPolicy());

    @AfterEach
    void stopPool() {
        oneThread.shutdown();
    }

    @Test
    void aGatewayThatHangsHoldsFewThreadsAndEveryFutureEnds() throws Exception {
        AtomicInteger inside = new AtomicInteger();
        approvals = builder.timing(Timing.GATEWAY_TIMEOUT, Duration.ofMillis(20))
                .timing(Timing.LONGEST_BACKOFF, Duration.ofMillis(20))
                .timing(Timing.DECISION_GIVE_UP, Duration.ofSeconds(1))
                .gateway(resolution -> {
                    inside.incrementAndGet();
                    gate.join();
                    return null;
                })
                .build();
        List<CompletableFuture<Outcome>> outcomes =
                IntStream.range(0, 100).mapToObj(i -> askIn("chat" + i)).toList();
        IntStream.range(0, 100).forEach(i -> allow("chat" + i));

        for (Future<Outcome> outcome : outcomes) {
            assertThat(result(outcome).kind()).isEqualTo(Outcome.Kind.UNCONFIRMED);
        }
        assertThat(inside.get()).isBetween(1, Port.MOST_THREADS);
        askIn("other");
        until(() -> messenger.cards.containsKey("other"));
    }

    @Test
    void aGatewayThatHungIsInterruptedSoThatItsDecisionOutlastsTheOutage() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        approvals = builder.timing(Timing.GATEWAY_TIMEOUT, Duration.ofMillis(2))
                .timing(Timing.LONGEST_BACKOFF, Duration.ofMillis(1))
                .gateway(resolution -> {
                    try {
                        if (calls.incrementAndGet() <= Port.MOST_THREADS * 3 / 4) {
                            gate.get();
                        }
                        return CompletableFuture.completedFuture(Gateway.Reply.ACCEPTED);
                    } catch (InterruptedException | ExecutionException e) {
                        return CompletableFuture.failedFuture(e);
                    }
                })
                .build();
        Future<Outcome> outcome = askIn("chat");
        allow("chat");
        assertThat(result(outcome).isApproved()).isTrue();
    }

    @Test
    void writesPastTheLimitWaitForAThreadAndAreThenMade() throws Exception {
        AtomicInteger inside = new AtomicInteger();
        approvals = builder.timing(Timing.WRITE_TIMEOUT, Duration.ofMinutes(1)).build();
        for (int i = 0; i < Port.MOST_THREADS; i++) {
            String chat = "stuck" + i;
            messenger.nextSend.put(chat, () -> {
                inside.incrementAndGet();
                return CompletableFuture.completedFuture(gate.join() + chat);
            });
            askIn(chat);
        }
        until(() -> inside.get() == Port.MOST_THREADS);
        askIn("last");
        Future<Outcome> behindItInThePool = askIn("cancelled");
        approvals.find("cancelled").orElseThrow().close();
        result(behindItInThePool);
        assertThat(messenger.cards).isEmpty();
        gate.complete("card");
        until(() -> messenger.cards.containsKey("last"));
    }

    @Test
    void anExecutorThatThrowsAnErrorLosesNoOutcome() throws Exception {
        approvals = builder.executor(task -> {
                    throw new OutOfMemoryError("unable to create native thread");
                })
                .build();
        Future<Outcome> outcome = askIn("chat");
        allow("chat");
        assertThat(result(outcome).isApproved()).isTrue();
    }

    @Test
    void anExecutorThatDropsTasksLosesNoOutcome() throws Exception {
        approvals = builder.executor(oneThread).build();
        Future<Outcome> outcome = askIn("chat");
        until(() -> messenger.cards.containsKey("chat"));
        oneThread.shutdown();
        allow("chat");
        assertThat(result(outcome).isApproved()).isTrue();
    }

    @Test
    void aFullPoolDoesNotMakeTheClickRunTheTool() throws Exception {
        approvals = builder.executor(oneThread).build();
        oneThread.execute(gate::join);
        Future<Thread> tool = askIn("chat").thenApply(outcome -> Thread.currentThread());
        allow("chat");
        until(tool::isDone);
        assertThat(tool.get()).isNotEqualTo(Thread.currentThread());
    }

    @Test
    void closingFromTheExecutorsOnlyThreadTakesTheButtonsOff() throws Exception {
        ExecutorService single = Executors.newSingleThreadExecutor();
        approvals = builder.executor(single)
                .timing(Timing.SHUTDOWN_WAIT, Duration.ofSeconds(20))
                .build();
        askIn("live");
        Future<?> closed = askIn("chat").thenRun(approvals::close);
        allow("chat");
        until(closed::isDone);
        single.shutdown();
        assertThat(messenger.cards.get("live").ticket()).isEmpty();
    }

    @Test
    void aMaskerMayThrowAnything() throws Exception {
        approvals = builder.masker(text -> {
                    if (text.equals("error")) {
                        throw new NoClassDefFoundError();
                    }
                    return text.equals("checked") ? HostFaultsTest.<RuntimeException>sneak(new IOException()) : text;
                })
                .build();
        for (String text : List.of("error", "checked")) {
            ApprovalRun run = approvals.open(text, text, ALICE);
            assertThat(run.askAndWait(ApprovalRequest.builder(text).build()).kind())
                    .isEqualTo(Outcome.Kind.UNDELIVERABLE);
            Future<Outcome> outcome = run.ask(request("1"));
            until(() ->
                    run.decide("1", Operator.of("alice"), Decision.REJECT, text).isAccepted());
            assertThat(result(outcome).comment()).isEqualTo(text);
            until(() -> commentIn(text).equals(Optional.of("")));
        }
    }

    @Test
    void neitherAClickNorADecisionWaitsForTheMasker() throws Exception {
        approvals = builder.masker(text -> text.equals("hunter2") ? gate.join() : text)
                .build();
        Future<Outcome> clicked = askIn("clicked");
        Future<Outcome> decided = askIn("decided");
        until(() -> messenger.cards.size() == 2);
        Operator alice = Operator.of("alice");
        String ticket = messenger.cards.get("clicked").ticket().orElseThrow();

        CompletableFuture.runAsync(() -> approvals.click(
                        Click.of(ticket, "clicked", alice, Decision.REJECT).withComment("hunter2")))
                .get(30, TimeUnit.SECONDS);
        ApprovalRun run = approvals.find("decided").orElseThrow();
        until(() -> run.decide("1", alice, Decision.REJECT, "hunter2").isAccepted());

        assertThat(List.of(result(clicked), result(decided)))
                .extracting(Outcome::comment)
                .containsOnly("hunter2");
        gate.complete("***\n\u202E");
        for (String chat : List.of("clicked", "decided")) {
            until(() -> commentIn(chat).isPresent());
            assertThat(commentIn(chat)).contains("***↵⟦U+202E⟧");
        }
    }

    private Optional<String> commentIn(String chat) {
        return Optional.ofNullable(messenger.cards.get(chat))
                .map(view -> view.face() instanceof CardView.Finished face
                        ? face.comment().marked()
                        : null);
    }

    /** Throws a checked exception undeclared, as Kotlin code does. */
    @SuppressWarnings("unchecked")
    private static <E extends Throwable> String sneak(Throwable error) throws E {
        throw (E) error;
    }

    @Test
    void decisionsOutlastAGatewayWhoseCallsNeverReturnEvenWhenInterrupted() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        approvals = builder.timing(Timing.GATEWAY_TIMEOUT, Duration.ofMillis(20))
                .timing(Timing.LONGEST_BACKOFF, Duration.ofMillis(20))
                .gateway(resolution -> {
                    if (calls.incrementAndGet() <= Port.CROWDED) {
                        gate.join();
                    }
                    return CompletableFuture.completedFuture(Gateway.Reply.ACCEPTED);
                })
                .build();
        List<CompletableFuture<Outcome>> outcomes =
                IntStream.range(0, 100).mapToObj(i -> askIn("chat" + i)).toList();
        IntStream.range(0, 100).forEach(i -> allow("chat" + i));
        for (Future<Outcome> outcome : outcomes) {
            assertThat(result(outcome).isApproved()).isTrue();
        }
    }

    @Test
    void aChatWhoseSendsHangLeavesThreadsForOtherChats() {
        Messenger hanging = new Messenger() {
            @Override
            public CompletionStage<String> send(String chat, String key, CardView view) {
                return messenger.send(chat.equals("stuck") ? gate.join() : chat, key, view);
            }

            @Override
            public CompletionStage<Void> update(String cardId, CardView view) {
                return messenger.update(cardId, view);
            }
        };
        approvals = Approvals.builder(hanging)
                .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
                .build();
        IntStream.range(0, Port.MOST_THREADS + 10)
                .forEach(i -> approvals.open("run" + i, "stuck", ALICE).ask(request("1")));
        askIn("healthy");
        until(() -> messenger.cards.containsKey("healthy"));
    }

    @Test
    void aFullPoolBehindAWrapperDoesNotMakeTheClickRunTheTool() throws Exception {
        oneThread.execute(gate::join);
        approvals =
                builder.executor(task -> oneThread.execute(() -> task.run())).build();
        Future<Thread> tool = askIn("chat").thenApply(outcome -> Thread.currentThread());
        allow("chat");
        until(tool::isDone);
        assertThat(tool.get()).isNotEqualTo(Thread.currentThread());
    }

    @Test
    void onRealTimeNotEvenADirectExecutorMakesTheClickRunTheTool() throws Exception {
        approvals = builder.executor(Runnable::run).build();
        Future<Thread> tool = askIn("chat").thenApply(outcome -> Thread.currentThread());
        allow("chat");
        until(tool::isDone);
        assertThat(tool.get()).isNotEqualTo(Thread.currentThread());
    }

    @Test
    void aFullPoolThatBlocksItsCallerHoldsUpNeitherAClickNorAnOutcome() throws Exception {
        oneThread.setRejectedExecutionHandler((task, pool) -> gate.join());
        oneThread.execute(gate::join);
        approvals = builder.executor(task -> oneThread.execute(() -> task.run()))
                .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
                .build();
        Future<Outcome> outcome = CompletableFuture.supplyAsync(() -> {
                    CompletableFuture<Outcome> asked = askIn("chat");
                    allow("chat");
                    return asked;
                })
                .thenCompose(asked -> asked);
        assertThat(result(outcome).isApproved()).isTrue();
    }
}
