package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import java.time.Duration;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A bot that writes through the Feishu binding, on the real clock. */
interface LiveBot {
    void ask(int number, String chat);

    /** Takes the buttons off for as long as {@link Timing#SHUTDOWN_WAIT} allows. */
    void shutDown();

    /** The library, with its defaults. */
    final class Library implements LiveBot {
        private final Approvals approvals;

        Library(Messenger messenger) {
            approvals = Approvals.builder(messenger).build();
        }

        @Override
        public void ask(int number, String chat) {
            var unused = approvals
                    .open(Sample.runKey(number), chat, Sample.APPROVERS)
                    .ask(Sample.request(number));
        }

        @Override
        public void shutDown() {
            approvals.close();
        }
    }

    /** No engine: each write retries by itself, after a jittered, doubling backoff, or a rate limit's wait if that is longer. */
    final class Retrying implements LiveBot {
        private static final long FIRST_BACKOFF_MILLIS = 400;
        private static final long LONGEST_BACKOFF_MILLIS = 10_000;

        private final Messenger messenger;
        private final CardView withButtons;
        private final CardView withoutButtons;
        private final Queue<String> cards = new ConcurrentLinkedQueue<>();
        private volatile boolean exited;

        Retrying(Messenger messenger) {
            this.messenger = messenger;
            // It posts the same cards as the library, so an engine draws them once.
            InstantMessenger drawn = new InstantMessenger();
            try (Approvals approvals = drawn.unpausedEngine().build()) {
                Loads.openRuns(approvals, 1);
                withButtons = drawn.lastView();
            }
            withoutButtons = drawn.lastView();
        }

        @Override
        public void ask(int number, String chat) {
            var unused = retried(() -> messenger.send(chat, "card-" + number, withButtons))
                    .thenAccept(cards::add);
        }

        @Override
        public void shutDown() {
            CompletableFuture<Boolean> timeIsUp = after(Timing.SHUTDOWN_WAIT.byDefault());
            CompletableFuture<Void> mended = CompletableFuture.allOf(cards.stream()
                    .map(card -> retried(() -> messenger.update(card, withoutButtons)))
                    .toArray(CompletableFuture<?>[]::new));
            CompletableFuture.anyOf(mended, timeIsUp).join();
            exited = true;
        }

        private <T> CompletableFuture<T> retried(Supplier<CompletionStage<T>> write) {
            return retried(write, FIRST_BACKOFF_MILLIS);
        }

        private <T> CompletableFuture<T> retried(Supplier<CompletionStage<T>> write, long backoff) {
            if (exited) {
                return new CompletableFuture<>();
            }
            return write.get()
                    .exceptionallyCompose(error -> after(waitAfter(error, backoff))
                            .thenCompose(waited -> retried(write, Math.min(2 * backoff, LONGEST_BACKOFF_MILLIS))))
                    .toCompletableFuture();
        }

        private static CompletableFuture<Boolean> after(Duration delay) {
            return new CompletableFuture<Boolean>().completeOnTimeout(true, delay.toMillis(), TimeUnit.MILLISECONDS);
        }

        private static Duration waitAfter(Throwable error, long backoff) {
            Duration jittered = Duration.ofMillis(ThreadLocalRandom.current().nextLong(backoff / 2, backoff));
            return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                    .filter(MessengerException.class::isInstance)
                    .flatMap(cause -> ((MessengerException) cause).retryAfter().stream())
                    .filter(named -> named.compareTo(jittered) > 0)
                    .findFirst()
                    .orElse(jittered);
        }
    }
}
