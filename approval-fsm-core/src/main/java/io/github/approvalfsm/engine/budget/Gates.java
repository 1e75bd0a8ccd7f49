package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A write passes the windows and the brake of the app, and then those of its chat, in the same way. */
final class Gates {
    private Gates() {}

    static Alarm opensAt(long now, List<Window> windows, @Nullable Brake brake, WriteKind kind, Urgency rank) {
        long at = now;
        for (Window window : windows) {
            at = window.counts(kind) ? Math.max(at, window.opensAt(now, rank)) : at;
        }
        Alarm opens = new Alarm(at, Scheduler.Purpose.PAUSE);
        return brake == null ? opens : later(opens, brake.opensAt(now));
    }

    static Alarm later(Alarm one, Alarm other) {
        return other.at() > one.at() ? other : one;
    }

    static void take(long now, List<Window> windows, @Nullable Brake brake, Turn turn) {
        each(windows, turn, window -> window.take(now, turn.rank));
        if (brake != null) {
            brake.started(now);
        }
    }

    static void each(List<Window> windows, Turn turn, Consumer<Window> action) {
        for (Window window : windows) {
            if (window.counts(turn.kind())) {
                action.accept(window);
            }
        }
    }
}
