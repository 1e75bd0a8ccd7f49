package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.model.Stats;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Confirmed decisions per second through the webhook and an HTTP gateway, with every card write made. */
final class Throughput {
    private static final int PEOPLE = 8;

    /** For each phase, since the fake keeps every card that it has shown. */
    private static final int MOST_APPROVALS = 40_000;

    private static final Duration WARM_UP = Duration.ofSeconds(20);
    private static final Duration MEASURED = Duration.ofSeconds(10);

    private final LoopbackBot bot;
    private final AtomicLong started = new AtomicLong();

    private Throughput(LoopbackBot bot) {
        this.bot = bot;
    }

    static List<Row> measure(Effort effort) {
        try (LoopbackBot bot = new LoopbackBot(UnaryOperator.identity())) {
            Throughput load = new Throughput(bot);
            int warmedUp = load.approveFor(effort.of(WARM_UP)).count();
            long start = System.nanoTime();
            Latencies latencies = load.approveFor(effort.of(MEASURED));
            double seconds = (System.nanoTime() - start) / 1e9;
            Stats stats = bot.approvals.stats();
            int all = warmedUp + latencies.count();
            Checks.require(
                    stats.confirmedDecisions() == all && bot.verdicts.size() == all, "the runtime took every decision");
            return List.of(new Row(
                    "Confirmed decisions through the webhook and an HTTP gateway, " + PEOPLE + " people at once",
                    Row.text(
                            "%,.0f per second; click to outcome %s; %,d failed calls",
                            latencies.count() / seconds, latencies, stats.failedAttempts())));
        }
    }

    private Latencies approveFor(Duration duration) {
        long start = System.nanoTime();
        long last = started.get() + MOST_APPROVALS;
        Supplier<LongStream> person = () -> {
            LongStream.Builder nanos = LongStream.builder();
            while (System.nanoTime() - start < duration.toNanos() && started.get() < last) {
                nanos.add(bot.approve(started.incrementAndGet()));
            }
            return nanos.build();
        };
        List<CompletableFuture<LongStream>> people = IntStream.range(0, PEOPLE)
                .mapToObj(i -> CompletableFuture.supplyAsync(person, task -> new Thread(task).start()))
                .toList();
        return new Latencies(people.stream().flatMapToLong(CompletableFuture::join));
    }
}
