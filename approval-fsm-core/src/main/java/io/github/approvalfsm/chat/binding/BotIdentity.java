package io.github.approvalfsm.chat.binding;

import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds messages back, in order, while the bot asks its platform who it is. The first success is kept. Thread-safe.
 *
 * @param <T> what the platform says of the bot
 */
public final class BotIdentity<T> {
    private final ThrottledLog faults = new ThrottledLog(BotIdentity.class);
    private final Supplier<CompletionStage<T>> lookUp;
    private final Queue<Consumer<Optional<T>>> waiting = new ArrayDeque<>();
    private @Nullable T known;

    /** Makes one that calls {@code lookUp} for the first message, and for the next one after each failure. */
    public BotIdentity(Supplier<CompletionStage<T>> lookUp) {
        this.lookUp = lookUp;
    }

    /**
     * Gives the identity to {@code step}: on this thread if it is known, and otherwise on the look-up's. It is empty if
     * the look-up failed.
     */
    public void whenKnown(Consumer<Optional<T>> step) {
        T identity;
        boolean isFirstToWait = false;
        synchronized (this) {
            identity = known;
            if (identity == null) {
                isFirstToWait = waiting.isEmpty();
                waiting.add(step);
            }
        }
        if (identity != null) {
            step.accept(Optional.of(identity));
        } else if (isFirstToWait) {
            lookUpFor(step);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The steps are told of a failure.
    private void lookUpFor(Consumer<Optional<T>> first) {
        lookUp.get().whenComplete((found, failure) -> {
            // A message that comes after a failure gets a look-up of its own.
            int served = found == null ? countWaiting() : Integer.MAX_VALUE;
            Consumer<Optional<T>> next = first;
            for (int i = 0; i < served && next != null; i++) {
                take(next, Optional.ofNullable(found));
                next = nextWaiting(found);
            }
            if (next != null) {
                lookUpFor(next);
            }
        });
    }

    private synchronized int countWaiting() {
        return waiting.size();
    }

    /** One message's failure must not hold back the rest for good. */
    private void take(Consumer<Optional<T>> step, Optional<T> identity) {
        try {
            step.accept(identity);
        } catch (Throwable thrown) {
            faults.warn("A message was dropped with " + thrown.getClass().getName());
        }
    }

    /** The identity counts as known only once nothing waits, so that no new message overtakes one that does. */
    private synchronized @Nullable Consumer<Optional<T>> nextWaiting(@Nullable T found) {
        waiting.remove();
        if (waiting.isEmpty()) {
            known = found;
        }
        return waiting.peek();
    }
}
