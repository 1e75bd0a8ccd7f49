package io.github.approvalfsm.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs the JMH benchmarks, and turns their scores into rows. */
final class JmhRuns {
    private static final int WARM_UPS = 10;
    private static final int SAMPLES = 5;
    private static final Duration ITERATION = Duration.ofSeconds(1);

    private final Collection<RunResult> results;

    private JmhRuns(String include, Effort effort) {
        TimeValue iteration = TimeValue.milliseconds(effort.of(ITERATION).toMillis());
        try {
            results = new Runner(new OptionsBuilder()
                            .include(include)
                            .mode(Mode.AverageTime)
                            .timeUnit(TimeUnit.NANOSECONDS)
                            .forks(1)
                            .warmupIterations(WARM_UPS)
                            .warmupTime(iteration)
                            .measurementIterations(SAMPLES)
                            .measurementTime(iteration)
                            .addProfiler(GCProfiler.class)
                            .shouldFailOnError(true)
                            .build())
                    .run();
        } catch (RunnerException e) {
            throw new IllegalStateException("a benchmark failed", e);
        }
    }

    static List<Row> speed(Effort effort) {
        JmhRuns all = new JmhRuns("TextBenchmark|EngineBenchmark|PeerBenchmarks", effort);
        List<Row> rows = new ArrayList<>(all.compare("freshRun", "fresh run", "new machine"));
        rows.addAll(all.compare("openRun", "open run", "reused machine"));
        rows.add(new Row("Masking and escaping one request's text", describe(all.find("TextBenchmark.prepare"))));
        return rows;
    }

    private List<Row> compare(String method, String ours, String theirs) {
        String bare = ", four bare transitions, " + theirs;
        return List.of(
                new Row("One approval through the engine, " + ours, describe(find("EngineBenchmark." + method))),
                new Row("squirrel-foundation 0.3.10" + bare, describe(find("Squirrel." + method))),
                new Row("Spring Statemachine 4.0.1" + bare, describe(find("Spring." + method))));
    }

    static List<Row> scaling(Effort effort) {
        JmhRuns all = new JmhRuns("ScalingBenchmarks|MessageBenchmark|BudgetBenchmark", effort);
        return List.of(
                all.growth("Cost with 1,000 pending against 10", "askAndApprove"),
                all.growth("Cost with 100,000 runs against 1,000, the others idle", "approveNewest"),
                all.growth("Cost with 100,000 runs against 1,000, each in turn", "approveOldest"),
                all.growth(
                        "Cost of two messages that decide nothing, with 100,000 runs in their chat against 100",
                        "chatter"),
                all.growth(
                        "Cost of a task, its typed approval and its stop, with 100,000 runs against 100", "commands"),
                all.growth("The budget's cost per write with 100,000 runs waiting against 1,000", "oneWrite"));
    }

    private Row growth(String figure, String method) {
        List<Double> bySize = named(method)
                .sorted(Comparator.comparingInt(
                        result -> Integer.parseInt(result.getParams().getParam("size"))))
                .map(JmhRuns::nanos)
                .toList();
        double ratio = bySize.get(1) / bySize.get(0);
        String measured =
                Row.text("%.2f times: %s against %s", ratio, Row.time(bySize.get(1)), Row.time(bySize.get(0)));
        return new Row(figure, measured);
    }

    private Stream<RunResult> named(String name) {
        return results.stream()
                .filter(result -> result.getParams().getBenchmark().endsWith("." + name));
    }

    private RunResult find(String name) {
        return named(name).findFirst().orElseThrow();
    }

    private static double nanos(RunResult result) {
        return result.getPrimaryResult().getScore();
    }

    private static String describe(RunResult result) {
        double spread = result.getPrimaryResult().getStatistics().getStandardDeviation() / nanos(result);
        double allocated = Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore();
        return Row.text("%s (sd %.0f%%), %s allocated", Row.time(nanos(result)), 100 * spread, Row.bytes(allocated));
    }
}
