package io.github.approvalfsm.engine;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Keeps one timer in line with the next alarm of something pure. Its owner's lock guards it. */
final class AlarmClock {
    private final Scheduler scheduler;
    private final Runnable ring;
    private Scheduler.@Nullable Timer timer;
    private @Nullable Alarm setFor;

    AlarmClock(Scheduler scheduler, Runnable ring) {
        this.scheduler = scheduler;
        this.ring = ring;
    }

    void set(long now, Alarm alarm) {
        if (alarm.equals(setFor) || (timer == null && !alarm.isSet())) {
            return;
        }
        if (timer != null) {
            timer.cancel();
        }
        setFor = alarm;
        timer = alarm.isSet() ? scheduler.schedule(Duration.ofMillis(alarm.at() - now), alarm.purpose(), ring) : null;
    }

    /** A timer may fire early, and must then be set again though its alarm is the same. */
    void rang() {
        setFor = null;
    }
}
