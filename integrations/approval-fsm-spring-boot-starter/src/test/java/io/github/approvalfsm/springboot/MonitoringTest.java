package io.github.approvalfsm.springboot;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Stats;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MonitoringTest {
    private final MockClock clock = new MockClock();
    private final MeterRegistry registry = new SimpleMeterRegistry();
    private int readings;

    private final ApprovalMeters meters = new ApprovalMeters(
            () -> {
                readings++;
                return stats(6, true);
            },
            clock);

    @Test
    void eachMeterHasItsOwnFigureAndAScrapeReadsTheStatsOnce() {
        meters.bindTo(registry);

        assertThat(scrape())
                .isEqualTo(Map.ofEntries(
                        Map.entry("approvals.runs.open", 1),
                        Map.entry("approvals.runs.closing", 2),
                        Map.entry("approvals.requests.pending", 3),
                        Map.entry("approvals.decisions.unconfirmed", 4),
                        Map.entry("approvals.requests.pending.age", 5),
                        Map.entry("approvals.decisions.unconfirmed.age", 6),
                        Map.entry("approvals.outcomes", 7),
                        Map.entry("approvals.clicks.refused", 8),
                        Map.entry("approvals.decisions.confirmed", 9),
                        Map.entry("approvals.writes.failed", 10),
                        Map.entry("approvals.gateway.calls.failed", 11),
                        Map.entry("approvals.deliveries.abandoned", 12),
                        Map.entry("approvals.replies.abandoned", 18),
                        Map.entry("approvals.audit.events.dropped", 15),
                        Map.entry("approvals.writes.waiting", 16),
                        Map.entry("approvals.writes.waiting.age", 17),
                        Map.entry("approvals.platform.down", 1)));
        assertThat(registry.get("approvals.outcomes")
                        .tag("kind", "expired")
                        .functionCounter()
                        .count())
                .isEqualTo(7);
        assertThat(readings).isEqualTo(1);

        clock.add(1, SECONDS);
        scrape();
        assertThat(readings).isEqualTo(2);
    }

    @Test
    void troubleOutsideTheProcessIsDegradedAndSaysWhy() {
        assertThat(HealthReport.of(stats(30, false), "Feishu", false, Optional.of(true))
                        .status())
                .isEqualTo("UP");

        assertDegraded(HealthReport.of(stats(0, false), "Slack", true, Optional.empty()), "connection to Slack");
        assertDegraded(HealthReport.of(stats(31, false), "Feishu", false, Optional.empty()), "gateway");
        assertDegraded(HealthReport.of(stats(0, false), "Feishu", false, Optional.of(false)), "Redis");
        assertDegraded(HealthReport.of(stats(0, true), "Feishu", false, Optional.empty()), "Feishu");
    }

    private static void assertDegraded(HealthReport report, String culprit) {
        assertThat(report.status()).isEqualTo("DEGRADED");
        assertThat(report.details().get("problems")).asString().contains(culprit);
    }

    private Map<String, Integer> scrape() {
        return registry.getMeters().stream()
                .collect(Collectors.toMap(meter -> meter.getId().getName(), MonitoringTest::value, Integer::sum));
    }

    private static int value(Meter meter) {
        return (int) meter.measure().iterator().next().getValue();
    }

    private static Stats stats(int unconfirmedSeconds, boolean isPlatformDown) {
        return new Stats(
                1,
                2,
                3,
                4,
                Duration.ofSeconds(5),
                Duration.ofSeconds(unconfirmedSeconds),
                Map.of(Outcome.Kind.EXPIRED, 7L),
                Map.of(ClickResult.Reason.QUEUED, 8L),
                9,
                10,
                11,
                12,
                18,
                13,
                14,
                15,
                16,
                Duration.ofSeconds(17),
                isPlatformDown);
    }
}
