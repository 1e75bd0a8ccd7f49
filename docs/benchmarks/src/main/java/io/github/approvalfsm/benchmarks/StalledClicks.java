package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.Resolution;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Times {@code click} on the default executor and scheduler while no card write or gateway call returns. */
final class StalledClicks {
    private static final int RUNS = 10_000;

    /** Longer than the gateway's timeout, so that the later clicks meet its retries. */
    private static final Duration SPREAD = Duration.ofSeconds(5);

    enum Stall {
        /** The call returns a stage that does not complete, as an asynchronous client's would. */
        STAGE,
        /** The call holds its thread. */
        THREAD
    }

    record Result(Latencies clicks, int threads) {}

    private StalledClicks() {}

    static List<Row> measure(Effort effort) {
        int runs = effort.of(RUNS);
        for (int warmUp = 0; warmUp < 3; warmUp++) {
            run(UnaryOperator.identity(), Stall.STAGE, runs, Duration.ZERO);
        }
        return List.of(
                new Row(
                        Row.text("`click` with %,d writes waiting for the budget", runs),
                        QueuedClicks.run(runs, Duration.ofSeconds(1), effort.of(SPREAD))
                                .toString()),
                row(runs, "never completes", run(UnaryOperator.identity(), Stall.STAGE, runs, effort.of(SPREAD))),
                row(runs, "blocks its thread", run(UnaryOperator.identity(), Stall.THREAD, runs, effort.of(SPREAD))));
    }

    private static Row row(int runs, String stall, Result result) {
        return new Row(
                Row.text("`click` with %,d runs open, while every network call %s", runs, stall),
                Row.text("%s; %,d threads", result.clicks(), result.threads()));
    }

    static Result run(UnaryOperator<Approvals.Builder> settings, Stall stall, int runs, Duration spread) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        int threadsBefore = threads.getThreadCount();
        Network network = new Network(stall);
        try (Approvals approvals =
                settings.apply(Approvals.builder(network).gateway(network)).build()) {
            List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, runs)
                    .mapToObj(i -> approvals
                            .open(Sample.runKey(i), Sample.chat(i), Sample.APPROVERS)
                            .ask(Sample.request(i)))
                    .toList();
            Checks.await(() -> network.clicks.size() == runs, "every card is sent");
            threads.resetPeakThreadCount();
            Latencies clicks = clickAll(approvals, List.copyOf(network.clicks), spread);
            Result result = new Result(clicks, threads.getPeakThreadCount() - threadsBefore);
            Checks.require(
                    outcomes.stream().noneMatch(CompletableFuture::isDone), "nothing is confirmed during the stall");
            network.restored.complete(null);
            Checks.await(() -> outcomes.stream().allMatch(CompletableFuture::isDone), "every request ends");
            outcomes.forEach(Checks::approved);
            return result;
        }
    }

    static Latencies clickAll(Approvals approvals, List<Click> clicks, Duration spread) {
        long[] nanos = new long[clicks.size()];
        long first = System.nanoTime();
        for (int i = 0; i < nanos.length; i++) {
            LockSupport.parkNanos(first + spread.toNanos() * i / nanos.length - System.nanoTime());
            long start = System.nanoTime();
            ClickResult result = approvals.click(clicks.get(i));
            nanos[i] = System.nanoTime() - start;
            Checks.require(result.isAccepted(), "the click is accepted");
        }
        return new Latencies(Arrays.stream(nanos));
    }

    /** Delivers each run's first card, and stalls every later call until it is restored. */
    private static final class Network implements Messenger, Gateway {
        final Queue<Click> clicks = new ConcurrentLinkedQueue<>();
        final CompletableFuture<@Nullable Void> restored = new CompletableFuture<>();
        private final AtomicLong cards = new AtomicLong();
        private final Stall stall;

        Network(Stall stall) {
            this.stall = stall;
        }

        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            String cardId = Sample.cardId(cards.incrementAndGet());
            clicks.add(Click.of(view.ticket().orElseThrow(), cardId, Sample.OPERATOR, Decision.ALLOW_ONCE));
            return CompletableFuture.completedFuture(cardId);
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            return stalled();
        }

        @Override
        public CompletionStage<Reply> resolve(Resolution resolution) {
            return stalled().thenApply(nothing -> Reply.ACCEPTED);
        }

        private CompletionStage<Void> stalled() {
            if (stall == Stall.THREAD) {
                restored.join();
            }
            return restored;
        }
    }
}
