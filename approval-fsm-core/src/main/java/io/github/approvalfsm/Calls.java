package io.github.approvalfsm;

import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.Settings;
import io.github.approvalfsm.machine.WriteFailure;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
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

    private final Port messengerPort;
    private final Port gatewayPort;

    Calls(Messenger messenger, @Nullable Gateway gateway, Threads threads, Settings settings) {
        messengerPort = new Port(threads, settings.millis(Timing.WRITE_TIMEOUT));
        gatewayPort = new Port(threads, settings.millis(Timing.GATEWAY_TIMEOUT));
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
        String cardId = write.cardId();
        messengerPort.call(
                write.idempotencyKey(),
                () -> run.read(machine -> machine.stillWants(write)),
                () -> cardId != null
                        ? messenger.update(cardId, write.view()).thenApply(nothing -> cardId)
                        : messenger.send(run.chat(), write.idempotencyKey(), write.view()),
                (id, error) -> {
                    if (id != null && !id.isBlank()) {
                        run.apply((machine, now) -> machine.writeSucceeded(now, write, id));
                    } else {
                        WriteFailure failure = failureOf(
                                run,
                                error != null ? error : new IllegalStateException("the messenger gave no card id"));
                        run.apply((machine, now) -> machine.writeFailed(now, write, failure));
                    }
                });
    }

    void resolve(Run run, Effect.Call call) {
        gatewayPort.call(
                call.resolution().idempotencyKey(),
                () -> run.read(machine -> machine.stillWants(call)),
                () -> Objects.requireNonNull(gateway).resolve(call.resolution()),
                (reply, error) -> {
                    String said = error != null ? describe(run, "gateway", error) : "the gateway replied " + reply;
                    run.apply((machine, now) ->
                            machine.gatewayReplied(now, call, reply != null ? reply : Gateway.Reply.RETRY, said));
                });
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
