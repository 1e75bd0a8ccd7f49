package io.github.approvalfsm;

import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.WriteFailure;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls the messenger and the gateway, and turns whatever they do into one event for the run that asked. */
final class Calls {
    private static final Logger LOG = LoggerFactory.getLogger(Approvals.class);
    private static final int MOST_WRAPPERS = 16;
    private static final int ERROR_LENGTH = 1000;

    /** Keeps a nonsensical retry-after from silencing a card for good. */
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

    private final Messenger messenger;
    private final @Nullable Gateway gateway;

    Calls(Messenger messenger, @Nullable Gateway gateway) {
        this.messenger = messenger;
        this.gateway = gateway;
    }

    void checkChat(String chat) {
        messenger.checkChat(chat);
    }

    void adviseOnClicks() {
        LOG.warn(
                "A request expired on its card, and no click has ever reached this engine. {}",
                messenger.adviceWhenNoClickArrives());
    }

    void write(Run run, Effect.Write write) {
        if (!run.read(machine -> machine.stillWants(write))) {
            return;
        }
        String cardId = write.cardId();
        Consumer<Throwable> failed = error -> {
            WriteFailure failure = failureOf(run, error);
            run.apply((machine, now) -> machine.writeFailed(now, write, failure));
        };
        if (cardId != null) {
            call(() -> messenger.update(cardId, write.view()), nothing -> written(run, write, cardId), failed);
            return;
        }
        call(
                () -> messenger.send(run.chat(), write.idempotencyKey(), write.view()),
                newId -> {
                    if (newId == null || newId.isBlank()) {
                        failed.accept(new IllegalStateException("the messenger gave no card id"));
                    } else {
                        written(run, write, newId);
                    }
                },
                failed);
    }

    private static void written(Run run, Effect.Write write, String cardId) {
        run.apply((machine, now) -> machine.writeSucceeded(now, write, cardId));
    }

    void resolve(Run run, Effect.Call call) {
        if (!run.read(machine -> machine.stillWants(call))) {
            return;
        }
        call(
                () -> Objects.requireNonNull(gateway).resolve(call.resolution()),
                reply ->
                        replied(run, call, reply == null ? Gateway.Reply.RETRY : reply, "the gateway replied " + reply),
                error -> replied(run, call, Gateway.Reply.RETRY, describe(run, "gateway", error)));
    }

    private static void replied(Run run, Effect.Call call, Gateway.Reply reply, String error) {
        run.apply((machine, now) -> machine.gatewayReplied(now, call, reply, error));
    }

    /** The stage is left alone if it is slow: the machine times the call out, and still wants a late reply. */
    private static <T> void call(
            Supplier<CompletionStage<T>> start, Consumer<@Nullable T> succeeded, Consumer<Throwable> failed) {
        try {
            var unused = Objects.requireNonNull(start.get(), "the call returned null, not a stage")
                    .whenComplete((result, error) -> Threads.runLogged(() -> {
                        if (error != null) {
                            failed.accept(error);
                        } else {
                            succeeded.accept(result);
                        }
                    }));
        } catch (Throwable thrown) {
            failed.accept(thrown);
        }
    }

    private static WriteFailure failureOf(Run run, Throwable error) {
        Optional<MessengerException> known = Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(MOST_WRAPPERS)
                .filter(MessengerException.class::isInstance)
                .map(MessengerException.class::cast)
                .findFirst();
        if (known.isEmpty()) {
            return WriteFailure.unknown(describe(run, "messenger", error));
        }
        long retryAfter = known.get()
                .retryAfter()
                .filter(wait -> !wait.isNegative())
                .map(wait -> wait.compareTo(LONGEST_RETRY_AFTER) > 0 ? LONGEST_RETRY_AFTER : wait)
                .orElse(Duration.ZERO)
                .toMillis();
        return new WriteFailure(
                known.get().kind(),
                shortened(String.valueOf(known.get().getMessage())),
                known.get().mayHaveLanded(),
                retryAfter);
    }

    private static String describe(Run run, String who, Throwable error) {
        Throwable cause = error instanceof CompletionException && error.getCause() != null ? error.getCause() : error;
        if (LOG.isDebugEnabled()) {
            LOG.debug("{}: the {} failed with {}", run.id(), who, Telemetry.withoutMessage(cause));
        }
        return shortened("the " + who + " failed: " + cause);
    }

    private static String shortened(String error) {
        return Excerpt.of(error).shortenedTo(ERROR_LENGTH).marked();
    }
}
