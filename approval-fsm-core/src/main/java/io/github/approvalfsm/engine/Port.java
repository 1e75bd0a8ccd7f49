package io.github.approvalfsm.engine;

import io.github.approvalfsm.spi.MessengerException;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The way into the messenger or the gateway. Either may block where it should return a stage, and each retry would then
 * take another thread, so the calls under way are counted. Those past the limit wait without a thread.
 */
final class Port {
    static final int MOST_THREADS = 256;

    /** Retries of what is stuck already get only this many, which leaves the rest for other cards and verdicts. */
    static final int MOST_THREADS_FOR_RETRIES = MOST_THREADS / 2;

    private final Threads threads;
    private final long timeoutMillis;

    /** The calls that were handed to the executor and have not returned, oldest first. */
    private final Set<Call<?>> underWay = new LinkedHashSet<>();

    private final Queue<Call<?>> waiting = new ArrayDeque<>();

    Port(Threads threads, long timeoutMillis) {
        this.threads = threads;
        this.timeoutMillis = timeoutMillis;
    }

    /**
     * Makes a call on the executor, unless it is no longer wanted by then.
     *
     * @param subject equal for all attempts at one card or one verdict
     * @param done gets the result or the failure, however late
     */
    <T> void call(
            Object subject,
            BooleanSupplier wanted,
            Supplier<CompletionStage<T>> start,
            BiConsumer<@Nullable T, @Nullable Throwable> done) {
        Call<T> call = new Call<>(subject, wanted, start, done);
        if (wouldPileUp(call)) {
            threads.execute(() -> done.accept(null, MessengerException.tryLater("earlier calls have not returned")));
        } else if (admit(call)) {
            threads.execute(call::make);
        }
    }

    private synchronized boolean wouldPileUp(Call<?> call) {
        boolean stuck = underWay.size() >= MOST_THREADS_FOR_RETRIES
                && underWay.stream().anyMatch(earlier -> earlier.subject.equals(call.subject));
        if (stuck) {
            interruptOldest(call.madeAt);
        }
        return stuck;
    }

    private synchronized boolean admit(Call<?> call) {
        if (underWay.size() < MOST_THREADS) {
            return underWay.add(call);
        }
        interruptOldest(call.madeAt);
        while (!waiting.isEmpty() && waiting.element().hasTimedOut(call.madeAt)) {
            waiting.remove();
        }
        waiting.add(call);
        return false;
    }

    /** A call that has timed out is left alone while there is room, since its late reply still counts. */
    private void interruptOldest(long now) {
        underWay.stream()
                .takeWhile(call -> call.hasTimedOut(now))
                .filter(call -> call.thread != null && !call.interrupted)
                .findFirst()
                .ifPresent(call -> {
                    call.interrupted = true;
                    Objects.requireNonNull(call.thread).interrupt();
                });
    }

    /** Returns the waiting call that takes the place, if there is one. */
    private synchronized @Nullable Call<?> leave(Call<?> call) {
        underWay.remove(call);
        if (call.interrupted) {
            // The interrupt was meant for this call, not for the thread's next task.
            Thread.interrupted();
        }
        Call<?> next = waiting.poll();
        if (next != null) {
            underWay.add(next);
        }
        return next;
    }

    private final class Call<T> {
        private final Object subject;
        private final BooleanSupplier wanted;
        private final Supplier<CompletionStage<T>> start;
        private final BiConsumer<@Nullable T, @Nullable Throwable> done;
        private final long madeAt = threads.now().monotonic();
        private volatile @Nullable Thread thread;
        private boolean interrupted;

        Call(
                Object subject,
                BooleanSupplier wanted,
                Supplier<CompletionStage<T>> start,
                BiConsumer<@Nullable T, @Nullable Throwable> done) {
            this.subject = subject;
            this.wanted = wanted;
            this.start = start;
            this.done = done;
        }

        boolean hasTimedOut(long now) {
            return now - madeAt >= timeoutMillis;
        }

        void make() {
            thread = Thread.currentThread();
            CompletionStage<T> stage = wanted.getAsBoolean() ? started() : null;
            Call<?> next = leave(this);
            if (next != null) {
                threads.execute(next::make);
            }
            // A slow stage is left alone: the machine times the call out, and still wants a late reply.
            if (stage != null) {
                var unused =
                        stage.whenComplete((result, error) -> EngineLog.runLogged(() -> done.accept(result, error)));
            }
        }

        private CompletionStage<T> started() {
            try {
                return Objects.requireNonNull(start.get(), "the call returned null, not a stage");
            } catch (Throwable thrown) {
                return CompletableFuture.failedFuture(thrown);
            }
        }
    }
}
