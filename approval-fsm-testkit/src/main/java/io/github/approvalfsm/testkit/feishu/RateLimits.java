package io.github.approvalfsm.testkit.feishu;

import io.github.approvalfsm.testkit.FeishuCall;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** The platform's call rates, as sliding windows. */
final class RateLimits {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private record Window(String subject, Duration length) {}

    private final Map<Window, Deque<Instant>> admitted = new HashMap<>();
    private final TenantSettings settings;

    RateLimits(TenantSettings settings) {
        this.settings = settings;
    }

    void admit(FeishuCall call) {
        admitAtGateway(new Window(call.name(), SECOND), 50);
        admitAtGateway(new Window(call.name(), MINUTE), 1000);
    }

    void admitWriteTo(String chatOrMessageId) {
        if (secondsToWait(new Window(chatOrMessageId, SECOND), 5) > 0) {
            throw new ApiException(230020, "This operation triggers the frequency limit.");
        }
    }

    private void admitAtGateway(Window window, int limit) {
        long wait = secondsToWait(window, limit);
        if (wait > 0) {
            String message = "request trigger frequency limit";
            throw new ApiException(
                    99991400,
                    message,
                    ApiReply.error(429, 99991400, message)
                            .withHeader("x-ogw-ratelimit-limit", Integer.toString(limit))
                            .withHeader("x-ogw-ratelimit-reset", Long.toString(wait)));
        }
    }

    /** Zero means that the call is admitted, and counted. */
    private synchronized long secondsToWait(Window window, int limit) {
        if (!settings.rateLimits()) {
            return 0;
        }
        Instant now = settings.clock().instant();
        Deque<Instant> freeAt = admitted.computeIfAbsent(window, unused -> new ArrayDeque<>());
        freeAt.removeIf(time -> !time.isAfter(now));
        if (freeAt.size() >= limit) {
            return Duration.between(now, freeAt.getFirst()).minusNanos(1).toSeconds() + 1;
        }
        freeAt.add(now.plus(window.length()));
        return 0;
    }
}
