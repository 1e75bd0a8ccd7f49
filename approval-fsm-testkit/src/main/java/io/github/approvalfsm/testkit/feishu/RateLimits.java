package io.github.approvalfsm.testkit.feishu;

import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.platform.SlidingWindows;
import java.time.Duration;

/** The platform's call rates, as sliding windows. */
final class RateLimits {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final SlidingWindows windows = new SlidingWindows();
    private final TenantSettings settings;

    RateLimits(TenantSettings settings) {
        this.settings = settings;
    }

    void admit(FeishuCall call) {
        admitAtGateway(call.name(), SECOND, 50);
        admitAtGateway(call.name(), MINUTE, 1000);
    }

    void admitWriteTo(String chatOrMessageId) {
        if (secondsToWait(chatOrMessageId, SECOND, 5) > 0) {
            throw new ApiException(230020, "This operation triggers the frequency limit.");
        }
    }

    private void admitAtGateway(String call, Duration period, int limit) {
        long wait = secondsToWait(call, period, limit);
        if (wait > 0) {
            String message = "request trigger frequency limit";
            throw new ApiException(
                    99991400,
                    message,
                    ApiException.error(429, 99991400, message)
                            .withHeader("x-ogw-ratelimit-limit", Integer.toString(limit))
                            .withHeader("x-ogw-ratelimit-reset", Long.toString(wait)));
        }
    }

    private long secondsToWait(String subject, Duration period, int limit) {
        return settings.rateLimits()
                ? windows.secondsToWait(subject, period, limit, settings.clock().instant())
                : 0;
    }
}
