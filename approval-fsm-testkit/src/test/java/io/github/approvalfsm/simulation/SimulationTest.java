package io.github.approvalfsm.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class SimulationTest {
    private static final String REPLAY = "mvn -q test -pl approval-fsm-testkit -am -Dtest=SimulationTest -Dseed=";

    @Test
    void everySeedKeepsEveryPromise() {
        Long seed = Long.getLong("seed");
        if (seed != null) {
            System.out.print(Trace.of(seed));
            assertThat(Story.play(seed, false).breaches).isEmpty();
            return;
        }
        Long seeds = Long.getLong("seeds");
        Batch batch = Batch.play(seeds == null ? 2_000 : seeds);
        if (seeds != null) {
            System.out.println(batch);
        }
        assertThat(batch.broken).withFailMessage(() -> firstFailure(batch)).isEmpty();
        assertThat(batch.reached.keySet()).containsAll(Coverage.required());
    }

    @Test
    void everySeedKeepsEveryPromiseAboutTimedGrants() {
        Set<String> reached = new HashSet<>();
        for (long seed = 1; seed <= Long.getLong("seeds", 1_000); seed++) {
            World world = GrantStory.play(seed);
            assertThat(world.breaches).as("seed %d", seed).isEmpty();
            reached.addAll(world.reached);
        }
        assertThat(reached)
                .contains("GRANT_ACROSS_RUNS", "GRANT_OF_TWO_ACROSS_RUNS")
                .contains("GRANT_EXPIRED", "GRANT_CANCELLED", "GRANT_STOPPED", "GRANT_RUN_ENDED", "GRANT_SHUTDOWN");
    }

    private static String firstFailure(Batch batch) {
        long seed = batch.broken.values().stream()
                .mapToLong(broken -> broken.lowest().get(0))
                .min()
                .orElseThrow();
        return batch + "\n" + Trace.of(seed) + "Replay it with: " + REPLAY + seed;
    }

    @Test
    void aSeedReplaysExactly() {
        for (long seed = 1; seed <= 50; seed++) {
            assertThat(Trace.whole(seed))
                    .as("seed %d", seed)
                    .contains("host opens")
                    .isEqualTo(Trace.whole(seed));
        }
    }

    @Test
    void aLeakInTheLogsIsFound() {
        World world = new World(1, false);
        var log = LoggerFactory.getLogger(SimulationTest.class);
        LeftoverJudge judge = new LeftoverJudge(world);

        judge.judgeLogs(CapturedLogs.during(() -> log.warn("harmless")), Set.of("t-1"));
        assertThat(world.breaches).isEmpty();

        judge.judgeLogs(CapturedLogs.during(() -> log.trace("by {}", Panel.PEOPLE.get(0))), Set.of());
        judge.judgeLogs(CapturedLogs.during(() -> log.warn("failed", new Fault())), Set.of());
        judge.judgeLogs(CapturedLogs.during(() -> log.debug("ticket {}", "t-1")), Set.of("t-1"));
        assertThat(world.breaches).extracting(World.Breach::rule).containsExactly("LEAK", "LEAK", "LEAK");
    }
}
