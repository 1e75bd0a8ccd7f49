package io.github.approvalfsm.engine.budget;

import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.util.List;
import java.util.function.Consumer;

/**
 * Keeps task cards to their share of the limits of the app or of one chat. A card's end must never wait for that share,
 * so its send takes a place among the updates in advance. Many short tasks therefore get fewer cards, and not more ends.
 */
final class ProgressShare {
    private final List<Window> windows;

    ProgressShare(WriteLimits limits, LimitScope scope) {
        windows = limits.share(1.0 / Urgency.PROGRESS_DIVISOR).limits().stream()
                .filter(limit -> limit.scope() == scope)
                .map(Window::new)
                .toList();
    }

    /** Within the share, updates go evenly and leave a reserve, so that a new task need not wait for its card. */
    long opensAt(long now, WriteKind kind) {
        Demand demand = new Demand(kind, kind == WriteKind.SEND ? Urgency.AWAITED : Urgency.CHANGE, 1);
        long at = now;
        for (Window window : windows) {
            at = counts(window, kind) ? Math.max(at, window.opensAt(now, demand)) : at;
        }
        return at;
    }

    void eachWindow(WriteKind kind, Consumer<Window> action) {
        windows.stream().filter(window -> counts(window, kind)).forEach(action);
    }

    boolean isAtRest(long now) {
        return windows.stream().allMatch(window -> window.used(now) == 0);
    }

    private static boolean counts(Window window, WriteKind kind) {
        return window.counts(kind) || window.counts(WriteKind.UPDATE);
    }
}
