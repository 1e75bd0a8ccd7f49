package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One chat's declared limits and troubles. It exists only while it has turns, or something to remember. */
final class ChatBudget {
    private static final double FIRST_RATE = 4;

    final String chat;
    final List<Window> windows;
    private @Nullable Map<WriteKind, Brake> brakes;

    @Nullable
    Probation probation;

    /** How many of its turns are not over. */
    int turns;

    ChatBudget(String chat, WriteLimits limits) {
        this.chat = chat;
        windows = Window.allOf(limits, LimitScope.CHAT);
    }

    @Nullable
    Brake brakeIfAny(WriteKind kind) {
        return brakes == null ? null : brakes.get(kind);
    }

    Brake brake(WriteKind kind) {
        brakes = brakes == null ? new EnumMap<>(WriteKind.class) : brakes;
        return brakes.computeIfAbsent(kind, any -> new Brake(FIRST_RATE));
    }

    boolean isFailing(long now, WriteKind kind) {
        Brake brake = brakeIfAny(kind);
        return brake != null && brake.failures(now) > 0;
    }

    Alarm opensAt(long now, Turn turn) {
        Alarm opens = Gates.opensAt(now, windows, brakeIfAny(turn.kind()), turn.kind(), turn.rank);
        return probation == null ? opens : Gates.later(opens, probation.opensAt(turn));
    }

    void take(long now, Turn turn) {
        Gates.take(now, windows, brakeIfAny(turn.kind()), turn);
        if (probation != null) {
            probation.started(now, turn);
        }
    }

    boolean canBeForgotten(long now) {
        return turns == 0
                && (probation == null || probation.canBeForgotten(now))
                && (windows.isEmpty() || windows.stream().allMatch(window -> window.used(now) == 0))
                && (brakes == null || brakes.values().stream().allMatch(brake -> brake.isReleased(now)));
    }
}
