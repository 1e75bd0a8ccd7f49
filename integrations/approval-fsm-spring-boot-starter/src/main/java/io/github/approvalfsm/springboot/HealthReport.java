package io.github.approvalfsm.springboot;

import io.github.approvalfsm.model.Stats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the health indicator says, in terms that suit both lines of Spring Boot.
 *
 * <p>It is never {@code DOWN}. Every trouble that it sees is outside the process, and a probe that restarted the bot for
 * one would only end the requests that are waiting it out.
 */
record HealthReport(String status, Map<String, Object> details) {
    private static final Duration GATEWAY_PATIENCE = Duration.ofSeconds(30);

    static HealthReport of(Stats stats, String platform, boolean isConnectionLost, Optional<Boolean> isRedisConnected) {
        List<String> problems = new ArrayList<>();
        if (stats.isPlatformDown()) {
            problems.add("Writes to " + platform + " are failing in several chats");
        }
        if (isConnectionLost) {
            problems.add("The connection to " + platform + " is lost, so no click or message arrives");
        }
        if (stats.oldestUnconfirmedAge().compareTo(GATEWAY_PATIENCE) > 0) {
            problems.add("The gateway has left a decision unconfirmed for over 30 s");
        }
        if (!isRedisConnected.orElse(true)) {
            problems.add("Redis does not answer, so clicks are not forwarded and typed commands decide nothing");
        }
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("openRuns", stats.openRuns());
        details.put("pendingRequests", stats.pendingRequests());
        details.put("waitingWrites", stats.waitingWrites());
        details.put("problems", problems);
        return new HealthReport(problems.isEmpty() ? "UP" : "DEGRADED", details);
    }
}
