package io.github.approvalfsm.engine;

import static io.github.approvalfsm.engine.EngineLog.LOG;

import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.machine.card.Write;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.time.Timings;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Resolution;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls the messenger and the gateway, and turns whatever they do into one result. */
final class Deliveries {
    private static final int MOST_WRAPPERS = 16;
    private static final int ERROR_LENGTH = 1000;

    /** Keeps a nonsensical retry-after from silencing a card for good. */
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

    private final Messenger messenger;
    private final Addresses addresses;
    private final @Nullable Gateway gateway;
    private final OutgoingText outgoing;
    private final Port messengerPort;
    private final Port gatewayPort;

    Deliveries(EngineOptions options, Addresses addresses, Threads threads, Timings timings) {
        messengerPort = new Port(threads, timings.of(Timing.WRITE_TIMEOUT));
        gatewayPort = new Port(threads, timings.of(Timing.GATEWAY_TIMEOUT));
        messenger = options.messenger();
        this.addresses = addresses;
        gateway = options.gateway();
        outgoing = new OutgoingText(options.masker(), options.masksReplies());
    }

    /** {@code done} gets the result however late it comes. It gets none if the write was no longer wanted. */
    void write(Write write, Port.Caller caller, Consumer<WriteResult> done) {
        post(write.run(), addresses.chatOf(write.chat()), write.chat(), caller, to -> start(write, to), done);
    }

    /** Posts one part of a reply. */
    void reply(
            String chat,
            String messageId,
            ReplyParts reply,
            int index,
            String key,
            boolean asPlainText,
            Port.Caller caller,
            Consumer<WriteResult> done) {
        Function<String, CompletionStage<WriteResult>> call = to -> {
            List<ReplyParts.Part> parts = reply.all(outgoing, messenger);
            // A host's masker may have left nothing to say.
            return whenDone(
                    parts.isEmpty()
                            ? CompletableFuture.completedFuture(null)
                            : parts.get(index).post(to, key, asPlainText));
        };
        post("A reply", addresses.chatOf(chat), messageId, caller, call, done);
    }

    void update(PostedCard card, CardView view, Port.Caller caller, Consumer<WriteResult> done) {
        post("A left card", card.chat(), card.chat(), caller, to -> whenDone(messenger.update(card.id(), view)), done);
    }

    /** If the message at {@code address} is gone, the result asks for a retry, which then goes to the chat. */
    private void post(
            Object nameInLog,
            String chat,
            String address,
            Port.Caller caller,
            Function<String, CompletionStage<WriteResult>> call,
            Consumer<WriteResult> done) {
        String to = addresses.destinationOf(address);
        messengerPort.call(chat, caller, () -> call.apply(to), (landed, error) -> {
            if (error == null) {
                done.accept(Objects.requireNonNull(landed));
            } else if (!to.equals(chat)
                    && known(error).filter(MessengerException::isParentGone).isPresent()) {
                addresses.divert(address, chat);
                done.accept(failureOf(
                        nameInLog, MessengerException.tryLater("the message to post under is gone", LimitScope.CARD)));
            } else {
                done.accept(failureOf(nameInLog, error));
            }
        });
    }

    private CompletionStage<WriteResult> start(Write write, String to) {
        String cardId = write.cardId();
        String key = write.idempotencyKey();
        if (write.payload() instanceof Write.OfFile file) {
            return whenDone(messenger.sendFile(to, key, file.file()));
        }
        if (cardId == null) {
            return messenger.send(to, key, outgoing.ofCard(write.view())).thenApply(id -> sent(write.chat(), id));
        }
        return whenDone(
                write.payload() instanceof Write.OfReminder reminder
                        ? messenger.remind(cardId, key, reminder.reminder())
                        : messenger.update(cardId, outgoing.ofCard(write.view())));
    }

    private static CompletionStage<WriteResult> whenDone(CompletionStage<Void> call) {
        return call.thenApply(nothing -> WriteResult.Landed.DONE);
    }

    private WriteResult sent(String address, @Nullable String cardId) {
        return cardId == null || cardId.isBlank()
                ? new WriteResult.Unknown("the messenger gave no card id")
                : new WriteResult.Landed(cardId, addresses.chatOfCard(cardId, address));
    }

    /** {@code done} gets the reply, and a sentence that describes it. Any failure counts as {@code RETRY}. */
    void resolve(Resolution resolution, Port.Caller caller, BiConsumer<Gateway.Reply, String> done) {
        gatewayPort.call(
                resolution.idempotencyKey(),
                caller,
                () -> Objects.requireNonNull(gateway).resolve(resolution),
                (reply, error) -> done.accept(
                        reply != null ? reply : Gateway.Reply.RETRY,
                        error != null ? describe(resolution.run(), "gateway", error) : "the gateway replied " + reply));
    }

    private static Optional<MessengerException> known(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(MOST_WRAPPERS)
                .filter(MessengerException.class::isInstance)
                .map(MessengerException.class::cast)
                .findFirst();
    }

    private static WriteResult failureOf(Object run, Throwable error) {
        Optional<MessengerException> known = known(error);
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
        Throwable cause = Failures.unwrapped(error);
        if (LOG.isDebugEnabled()) {
            LOG.debug("{}: the {} failed", run, who, Failures.withoutMessages(cause));
        }
        return shortened("the " + who + " failed: " + cause);
    }

    private static String shortened(String error) {
        return Excerpt.of(error).shortenedTo(ERROR_LENGTH).marked();
    }
}
