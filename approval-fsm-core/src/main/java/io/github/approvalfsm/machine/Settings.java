package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Timing;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;

/** What all runs of one engine share. */
public final class Settings {
    final String instance;
    final boolean hasGateway;
    final boolean requestsExpire;
    final int maxPending;
    final int maxIds;
    final long cardLifetime;
    private final long[] millis;

    public Settings(
            String instance,
            boolean hasGateway,
            boolean requestsExpire,
            int maxPending,
            int maxIds,
            long cardLifetime,
            Map<Timing, Duration> timings) {
        this.instance = instance;
        this.hasGateway = hasGateway;
        this.requestsExpire = requestsExpire;
        this.maxPending = maxPending;
        this.maxIds = maxIds;
        this.cardLifetime = cardLifetime;
        millis = Arrays.stream(Timing.values())
                .mapToLong(timing ->
                        timings.getOrDefault(timing, timing.byDefault()).toMillis())
                .toArray();
    }

    public String instance() {
        return instance;
    }

    @SuppressWarnings("EnumOrdinal") // The array is built from values(); a map would box on every step.
    public long millis(Timing timing) {
        return millis[timing.ordinal()];
    }
}
