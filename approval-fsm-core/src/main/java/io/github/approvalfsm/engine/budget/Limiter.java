package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The declared limits of the app or of one chat, and a brake for each kind of write that has had trouble there. */
final class Limiter {
    private final List<Window> windows = new ArrayList<>(0);
    private final Map<WriteKind, Brake> brakes = new EnumMap<>(WriteKind.class);
    private final double firstRate;
    private final WriteLimits limits;
    private final LimitScope scope;

    /** Null until a task card asks for a turn here. */
    private @Nullable ProgressShare share;

    /** {@code firstRate} is how many writes go in a second when they resume after a pause. */
    Limiter(WriteLimits limits, LimitScope scope, double firstRate) {
        this.firstRate = firstRate;
        this.limits = limits;
        this.scope = scope;
        for (WriteLimits.Limit limit : limits.limits()) {
            if (limit.scope() == scope) {
                windows.add(new Window(limit));
            }
        }
    }

    Brake brake(WriteKind kind) {
        return brakes.computeIfAbsent(kind, any -> new Brake(firstRate));
    }

    boolean isFailing(long now, WriteKind kind) {
        Brake brake = brakes.get(kind);
        return brake != null && brake.failures(now) > 0;
    }

    Alarm opensAt(long now, Demand demand) {
        long at = demand.rank() == Urgency.PROGRESS ? share().opensAt(now, demand.kind()) : now;
        for (Window window : windows) {
            at = window.counts(demand.kind()) ? Math.max(at, window.opensAt(now, demand)) : at;
        }
        Brake brake = brakes.get(demand.kind());
        Alarm braked = brake == null ? null : brake.opensAt(now);
        return braked != null && braked.at() > at ? braked : new Alarm(at, Scheduler.Purpose.PAUSE);
    }

    private ProgressShare share() {
        share = share == null ? new ProgressShare(limits, scope) : share;
        return share;
    }

    void take(long now, Turn turn) {
        eachWindow(turn, window -> window.take(now));
        withBrake(turn.kind(), brake -> brake.started(now));
    }

    void succeeded(long now, WriteKind kind) {
        withBrake(kind, brake -> brake.succeeded(now));
    }

    void eachWindow(Turn turn, Consumer<Window> action) {
        if (turn.rank() == Urgency.PROGRESS) {
            share().eachWindow(turn.kind(), action);
        }
        for (Window window : windows) {
            if (window.counts(turn.kind())) {
                action.accept(window);
            }
        }
    }

    /** Returns whether a new limiter would behave the same. */
    boolean isAtRest(long now) {
        for (Window window : windows) {
            if (window.used(now) > 0) {
                return false;
            }
        }
        if (share != null && !share.isAtRest(now)) {
            return false;
        }
        return brakes.isEmpty() || brakes.values().stream().allMatch(brake -> brake.isReleased(now));
    }

    private void withBrake(WriteKind kind, Consumer<Brake> action) {
        Brake brake = brakes.get(kind);
        if (brake != null) {
            action.accept(brake);
        }
    }
}
