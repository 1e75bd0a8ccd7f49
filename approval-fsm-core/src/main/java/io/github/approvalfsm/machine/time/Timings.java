package io.github.approvalfsm.machine.time;

import io.github.approvalfsm.model.Timing;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** An engine's durations, in milliseconds. */
public final class Timings {
    private final Map<Timing, Long> millis = new EnumMap<>(Timing.class);

    /** A timing that {@code chosen} lacks has its default. */
    public Timings(Map<Timing, Duration> chosen) {
        for (Timing timing : Timing.values()) {
            millis.put(timing, chosen.getOrDefault(timing, timing.byDefault()).toMillis());
        }
    }

    public long of(Timing timing) {
        return Objects.requireNonNull(millis.get(timing));
    }

    /** Returns the monotonic time that lies {@code timing} after {@code now}. */
    public long after(Moment now, Timing timing) {
        return now.monotonic() + of(timing);
    }
}
