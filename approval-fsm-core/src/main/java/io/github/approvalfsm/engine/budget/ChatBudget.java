package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import org.jspecify.annotations.Nullable;

/** One chat's declared limits and troubles. It exists only while it has turns, or something to remember. */
final class ChatBudget {
    private static final double FIRST_RATE = 4;

    final String chat;
    final Limiter limiter;

    @Nullable
    Probation probation;

    /** How many of its turns are not over. */
    int turns;

    ChatBudget(String chat, WriteLimits limits) {
        this.chat = chat;
        limiter = new Limiter(limits, LimitScope.CHAT, FIRST_RATE);
    }

    Alarm opensAt(long now, Demand demand) {
        Alarm opens = limiter.opensAt(now, demand);
        return probation != null && demand.kind() == WriteKind.UPDATE && probation.nextProbeAt() > opens.at()
                ? new Alarm(probation.nextProbeAt(), Scheduler.Purpose.RETRY)
                : opens;
    }

    boolean canBeForgotten(long now) {
        return turns == 0 && (probation == null || probation.isStale(now)) && limiter.isAtRest(now);
    }
}
