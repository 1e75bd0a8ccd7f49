package io.github.approvalfsm.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Stats;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Shows that the benchmarks' operations do the work that their figures claim. Nothing is timed. */
class BenchmarksTest {
    /** Enough to pass the point where an open run is replaced. */
    private static final int APPROVALS = Sample.APPROVALS_PER_RUN + 1;

    @Test
    void engineMakesThreeWritesForEachApprovalAndReleasesItsRuns() {
        EngineBenchmark benchmark = new EngineBenchmark();

        repeat(APPROVALS, benchmark::openRun);
        EngineBenchmark fresh = new EngineBenchmark();
        repeat(2, fresh::freshRun);

        assertThat(benchmark.messenger.writes()).isEqualTo(3L * APPROVALS);
        assertThat(fresh.messenger.writes()).isEqualTo(6);
        assertThat(fresh.approvals.stats())
                .extracting(Stats::openRuns, Stats::closingRuns, Stats::confirmedDecisions)
                .containsExactly(0, 0, 2L);
    }

    /** A masker that fails leaves no text, and would look fast.  */
    @Test
    void textIsPreparedWhole() {
        assertThat(new TextBenchmark().prepare().text())
                .hasValueSatisfying(text ->
                        assertThat(text.target()).isEqualTo(Sample.request(0).target()));
    }

    @Test
    void everyPeerMakesItsFourTransitions() {
        assertThatNoException().isThrownBy(() -> {
            for (var peer : List.of(new PeerBenchmarks.Squirrel(), new PeerBenchmarks.Spring())) {
                assertThat(peer.freshRun()).isNotSameAs(peer.freshRun());
                assertThat(peer.openRun()).isSameAs(peer.openRun());
            }
        });
    }

    @Test
    void stackKeepsItsDepth() {
        ScalingBenchmarks.Pending benchmark = new ScalingBenchmarks.Pending();
        benchmark.size = 10;

        repeat(20, benchmark::askAndApprove);

        assertThat(benchmark.approvals.stats().pendingRequests()).isEqualTo(9);
        benchmark.close();
    }

    @Test
    void runsKeepTheirNumber() {
        ScalingBenchmarks.Runs benchmark = new ScalingBenchmarks.Runs();
        benchmark.size = 10;
        benchmark.fill();

        repeat(20, benchmark::approveNewest);
        repeat(20, benchmark::approveOldest);

        assertThat(benchmark.approvals.stats())
                .extracting(Stats::openRuns, Stats::closingRuns)
                .containsExactly(9, 0);
        benchmark.close();
    }

    @Test
    void messagesApproveAndStopOnlyTheirOwnRun() {
        MessageBenchmark benchmark = new MessageBenchmark();
        benchmark.size = 10;
        benchmark.fill();

        for (int i = 0; i < 20; i++) {
            benchmark.chatter();
            benchmark.commands();
        }

        Stats stats = benchmark.approvals.stats();
        assertThat(benchmark.passedOn).isEqualTo(9 + 20 * 2 + 20);
        assertThat(stats).extracting(Stats::openRuns, Stats::closingRuns).containsExactly(9, 0);
        assertThat(stats.outcomes()).containsEntry(Outcome.Kind.APPROVED, 20L);
        benchmark.close();
    }

    @Test
    void loadsLeaveWhatTheyName() {
        InstantMessenger messenger = new InstantMessenger();
        try (Approvals runs = messenger.unpausedEngine().build();
                Approvals stacks = messenger.unpausedEngine().build();
                Approvals finished = messenger.unpausedEngine().build()) {
            Loads.openRuns(runs, 3);
            Loads.pendingRequests(stacks, 2, 4);
            Loads.finishedRequests(finished, messenger, 5);

            assertThat(runs.stats().openRuns()).isEqualTo(3);
            assertThat(stacks.stats().pendingRequests()).isEqualTo(8);
            assertThat(finished.stats().confirmedDecisions()).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @EnumSource
    void stalledClicksAreAllApprovedOnceTheNetworkIsBack(StalledClicks.Stall stall) {
        assertThat(StalledClicks.run(InstantMessenger::withoutPauses, stall, 3, Duration.ZERO)
                        .clicks()
                        .count())
                .isEqualTo(3);
    }

    @Test
    void clicksAreTimedWhileWritesWait() {
        assertThat(QueuedClicks.run(3, Duration.ofDays(1), Duration.ZERO).count())
                .isEqualTo(3);
    }

    @Test
    void theBudgetKeepsItsBacklogAndItsPace() {
        BudgetBenchmark benchmark = new BudgetBenchmark();
        benchmark.size = 1_000;
        benchmark.fill();

        long lastAt =
                LongStream.generate(benchmark::oneWrite).limit(2_000).max().orElseThrow();

        assertThat(lastAt / 1_000).isEqualTo(79);
        assertThat(benchmark.budget.waiting()).isEqualTo(1_000);
    }

    @Test
    void bothBotsPostABurstThroughTheBinding() {
        assertThat(BindingTable.burst(LiveBot.Library::new, 5).sends()).isEqualTo(5);
        assertThat(BindingTable.burst(LiveBot.Retrying::new, 5).sends()).isEqualTo(5);
    }

    @Test
    void floorsFollowFromTheLimits() {
        assertThat(Floors.burstInOneChat(150)).endsWith("29.0 s");
        assertThat(Floors.burstInManyChats(2_000)).endsWith("79.0 s");
        assertThat(Floors.shutdown(500)).contains("250 keep");
    }

    @Test
    void clickGoesThroughTheWebhookToTheRuntime() {
        try (LoopbackBot bot = new LoopbackBot(InstantMessenger::withoutPauses)) {
            bot.approve(1);

            assertThat(bot.verdicts).hasSize(1);
            assertThat(bot.approvals.stats().confirmedDecisions()).isEqualTo(1);
        }
    }

    @Test
    void percentilesAreByNearestRank() {
        Latencies latencies = new Latencies(LongStream.rangeClosed(1, 200).map(n -> 201 - n));

        assertThat(latencies).hasToString("p50 100 ns, p95 190 ns, p99 198 ns");
    }

    @Test
    void partsAreNamedAsPeopleTypeThem() {
        assertThat(Part.named(" Heap, calls")).containsExactly(Part.HEAP, Part.CALLS);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Part.named("haep"))
                .withMessageContainingAll("haep", "heap");
    }

    private static void repeat(int times, Supplier<Outcome> approval) {
        assertThat(Stream.generate(approval).limit(times)).allMatch(Outcome::isApproved);
    }
}
