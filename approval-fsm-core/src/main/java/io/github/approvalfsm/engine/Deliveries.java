package io.github.approvalfsm.engine;

import static io.github.approvalfsm.engine.EngineLog.LOG;

import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.time.Timings;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Resolution;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls the messenger and the gateway, and turns whatever they do into one result. */
final class Deliveries {
    private static final int MOST_WRAPPERS = 16;
    private static final int ERROR_LENGTH = 1000;

    /** Keeps a nonsensical retry-after from silencing a card for good. */
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

    private final Messenger messenger;
    private final boolean canReply;
    private final @Nullable Gateway gateway;

    private final Port messengerPort;
    private final Port gatewayPort;

    Deliveries(
            Messenger messenger,
            Set<Messenger.Extra> extras,
            @Nullable Gateway gateway,
            Threads threads,
            Timings timings) {
        canReply = extras.contains(Messenger.Extra.REPLIES);
        messengerPort = new Port(threads, timings.of(Timing.WRITE_TIMEOUT));
        gatewayPort = new Port(threads, timings.of(Timing.GATEWAY_TIMEOUT));
        this.messenger = messenger;
        this.gateway = gateway;
    }

    void checkChat(String chat) {
        messenger.checkChat(chat);
    }

    /** Checks the other chats of a request, and names the one that is refused. */
    void checkChats(ApprovalRequest request) {
        request.otherChats().forEach(chat -> checkChat(chat, "alsoIn"));
        request.escalation().ifPresent(escalation -> checkChat(escalation.chat(), "escalateAfter"));
    }

    private void checkChat(String chat, String option) {
        try {
            checkChat(chat);
        } catch (IllegalArgumentException refused) {
            throw new IllegalArgumentException(option + ": " + refused.getMessage(), refused);
        }
    }

    /** Returns whether a click by this person would surely carry one of these ids. */
    boolean recognises(Operator person) {
        return person.ids().stream().anyMatch(messenger::isOnEveryClick);
    }

    boolean canReply() {
        return canReply;
    }

    void adviseOnClicks() {
        LOG.warn(
                "A request expired on its card, and no click has ever reached this engine. {}",
                messenger.adviceWhenNoClickArrives());
    }

    /** {@code done} gets the result however late it comes. It gets none if the write was no longer wanted. */
    void write(Write write, BooleanSupplier wanted, Consumer<WriteResult> done) {
        messengerPort.call(
                write.chat(),
                wanted,
                () -> start(write),
                (landed, error) -> done.accept(resultOf(write.run(), landed, error)));
    }

    void reply(
            String chat,
            String messageId,
            String key,
            String text,
            BooleanSupplier wanted,
            Consumer<WriteResult> done) {
        messengerPort.call(
                chat,
                wanted,
                () -> whenDone(messenger.reply(messageId, key, text)),
                (landed, error) -> done.accept(resultOf("A reply", landed, error)));
    }

    private CompletionStage<WriteResult> start(Write write) {
        String cardId = write.cardId();
        String key = write.idempotencyKey();
        if (write.payload() instanceof Write.OfFile file) {
            return whenDone(messenger.sendFile(write.chat(), key, file.file()));
        }
        if (cardId == null) {
            return messenger.send(write.chat(), key, write.view()).thenApply(id -> sent(write.chat(), id));
        }
        return whenDone(
                write.payload() instanceof Write.OfReminder reminder
                        ? messenger.remind(cardId, key, reminder.reminder())
                        : messenger.update(cardId, write.view()));
    }

    private static CompletionStage<WriteResult> whenDone(CompletionStage<Void> call) {
        return call.thenApply(nothing -> WriteResult.Landed.DONE);
    }

    private WriteResult sent(String address, @Nullable String cardId) {
        if (cardId == null || cardId.isBlank()) {
            return new WriteResult.Unknown("the messenger gave no card id");
        }
        try {
            return new WriteResult.Landed(cardId, messenger.chatOf(cardId).orElse(address));
        } catch (Throwable thrown) {
            // The card has landed all the same, and its buttons work without this.
            LOG.warn("The messenger's chatOf threw {}", EngineLog.withoutMessage(thrown));
            return new WriteResult.Landed(cardId, address);
        }
    }

    private static WriteResult resultOf(Object run, @Nullable WriteResult result, @Nullable Throwable error) {
        return error != null ? failureOf(run, error) : Objects.requireNonNull(result);
    }

    /** {@code done} gets the reply, and a sentence that describes it. Any failure counts as {@code RETRY}. */
    void resolve(Resolution resolution, BooleanSupplier wanted, BiConsumer<Gateway.Reply, String> done) {
        gatewayPort.call(
                resolution.idempotencyKey(),
                wanted,
                () -> Objects.requireNonNull(gateway).resolve(resolution),
                (reply, error) -> done.accept(
                        reply != null ? reply : Gateway.Reply.RETRY,
                        error != null ? describe(resolution.run(), "gateway", error) : "the gateway replied " + reply));
    }

    private static WriteResult failureOf(Object run, Throwable error) {
        Optional<MessengerException> known = Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(MOST_WRAPPERS)
                .filter(MessengerException.class::isInstance)
                .map(MessengerException.class::cast)
                .findFirst();
        if (known.isEmpty()) {
            return new WriteResult.Unknown(describe(run, "messenger", error));
        }
        MessengerException failure = known.get();
        String message = shortened(String.valueOf(failure.getMessage()));
        Duration retryAfter = failure.retryAfter()
                .filter(wait -> !wait.isNegative())
                .map(wait -> wait.compareTo(LONGEST_RETRY_AFTER) > 0 ? LONGEST_RETRY_AFTER : wait)
                .orElse(Duration.ZERO);
        return failure.mayHaveLanded()
                ? new WriteResult.Unknown(message)
                : new WriteResult.Refused(
                        failure.kind(),
                        message,
                        retryAfter.toMillis(),
                        failure.scope().orElse(null),
                        failure.isTooLarge());
    }

    private static String describe(Object run, String who, Throwable error) {
        Throwable cause = error instanceof CompletionException && error.getCause() != null ? error.getCause() : error;
        if (LOG.isDebugEnabled()) {
            LOG.debug("{}: the {} failed with {}", run, who, EngineLog.withoutMessage(cause));
        }
        return shortened("the " + who + " failed: " + cause);
    }

    private static String shortened(String error) {
        return Excerpt.of(error).shortenedTo(ERROR_LENGTH).marked();
    }
}
