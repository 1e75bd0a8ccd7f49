package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What every part of a run's machine shares: the run's own facts, and the step that is under way. */
final class Ledger {
    final Settings settings;
    final RunId id;
    final long secret;

    long version;
    boolean ended;
    boolean hasAccepted;

    @Nullable
    String cardId;

    long lastDeliveryAt = Step.NEVER;

    @Nullable
    String lastCardError;

    @Nullable
    String lastGatewayError;

    /** The monotonic time of the current event. */
    long now;

    long wall;

    private long jitter;
    private @Nullable List<Effect> effects;
    private long wakeAt = Step.NEVER;
    private Scheduler.Purpose purpose = Scheduler.Purpose.PAUSE;

    Ledger(Settings settings, RunId id, long secret, long jitterSeed) {
        this.settings = settings;
        this.id = id;
        this.secret = secret;
        jitter = jitterSeed;
    }

    static Optional<Instant> instantOf(long time) {
        return time == Step.NEVER ? Optional.empty() : Optional.of(Instant.ofEpochMilli(time));
    }

    Instant instant() {
        return Instant.ofEpochMilli(wall);
    }

    Moment moment() {
        return new Moment(now, wall);
    }

    long millis(Timing timing) {
        return settings.millis(timing);
    }

    long after(Timing timing) {
        return now + millis(timing);
    }

    /** Returns when to retry: somewhere in the upper half of a window that doubles with each failure. */
    long afterBackoff(int failures) {
        long shortest = millis(Timing.SHORTEST_BACKOFF);
        long most = (long) Math.min((double) millis(Timing.LONGEST_BACKOFF), Math.scalb((double) shortest, failures));
        long least = Math.max(shortest, most / 2);
        jitter += Bits.STRIDE;
        return now + least + Math.floorMod(Bits.scramble(jitter), most - least + 1);
    }

    void emit(Effect effect) {
        if (effects == null) {
            effects = new ArrayList<>(4);
        }
        effects.add(effect);
    }

    void audit(AuditEvent event) {
        emit(new Effect.Audit(event, hasAccepted));
    }

    void auditTurnedAway(AuditEvent event) {
        emit(new Effect.Audit(event, false));
    }

    /** Asks for a tick; the step keeps the earliest. */
    void wakeAt(long time, Scheduler.Purpose why) {
        if (time < wakeAt || (time == wakeAt && why.compareTo(purpose) > 0)) {
            wakeAt = time;
            purpose = why;
        }
    }

    <T> Step<T> endStep(T answer) {
        Step<T> step = new Step<>(answer, effects == null ? List.of() : effects, wakeAt, purpose);
        effects = null;
        wakeAt = Step.NEVER;
        return step;
    }
}
