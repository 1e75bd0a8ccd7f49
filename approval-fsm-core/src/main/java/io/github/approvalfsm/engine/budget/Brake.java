package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.spi.Scheduler;

/**
 * Slows one kind of write, in one chat or in all, after the platform has pushed back. It pauses, then lets writes go one
 * by one at a rate that each success raises and each new refusal halves. That also finds limits which nobody declared.
 */
final class Brake {
    /** This many failures in a row are an outage, after which writes resume gradually. */
    static final int FAILURES_OF_AN_OUTAGE = 3;

    // Rates are in writes a second. With this step, a rate that is used doubles in about three and a half seconds.
    private static final double SLOWEST_RATE = 1;
    private static final double RATE_GAINED_PER_SUCCESS = 0.2;
    private static final long RELEASED_AFTER = 60_000;

    private final double firstRate;
    private long pausedUntil = Moment.LONG_AGO;

    /** Zero while it is not braking. */
    private double rate;

    private int failures;
    private long probeGap;
    private long nextAt = Moment.LONG_AGO;
    private long lastTroubleAt = Moment.LONG_AGO;

    /** Writes up to this one had started before the last trouble was known, so their failures must not brake again. */
    private long lastSerialAtTrouble;

    Brake(double firstRate) {
        this.firstRate = firstRate;
    }

    Alarm opensAt(long now) {
        if (isReleased(now)) {
            rate = 0;
            failures = 0;
        }
        return new Alarm(
                Math.max(pausedUntil, nextAt),
                failures > 0 || pausedUntil > now ? Scheduler.Purpose.RETRY : Scheduler.Purpose.PAUSE);
    }

    boolean isReleased(long now) {
        return now - Math.max(lastTroubleAt, pausedUntil) >= RELEASED_AFTER;
    }

    boolean isSlowed(long now) {
        return rate > 0 && !isReleased(now);
    }

    /** Returns how many probes in a row have failed. */
    int failures(long now) {
        return isReleased(now) ? 0 : failures;
    }

    void started(long now) {
        nextAt = now + (failures > 0 ? probeGap : rate > 0 ? (long) (1_000 / rate) : 0);
    }

    void rateLimited(long now, long retryAfter, long serial, long lastSerial) {
        if (serial > lastSerialAtTrouble) {
            rate = isSlowed(now) ? Math.max(SLOWEST_RATE, rate / 2) : firstRate;
            lastSerialAtTrouble = lastSerial;
        }
        lastTroubleAt = now;
        pausedUntil = Math.max(pausedUntil, now + retryAfter);
    }

    /** From now until a success, only one write goes in each {@code gap}. */
    void failed(long now, int failuresInRow, long gap, long serial, long lastSerial) {
        if (serial > lastSerialAtTrouble || failures(now) == 0) {
            failures = failuresInRow;
            probeGap = gap;
            nextAt = Math.max(nextAt, now + gap);
            lastSerialAtTrouble = lastSerial;
        }
        lastTroubleAt = now;
    }

    void succeeded(long now) {
        if (failures >= FAILURES_OF_AN_OUTAGE) {
            rate = firstRate;
            lastTroubleAt = now;
        } else if (rate > 0) {
            rate += RATE_GAINED_PER_SUCCESS;
        }
        nextAt = failures > 0 ? now : nextAt;
        failures = 0;
    }
}
