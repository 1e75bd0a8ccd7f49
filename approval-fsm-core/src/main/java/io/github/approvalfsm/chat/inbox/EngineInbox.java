package io.github.approvalfsm.chat.inbox;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.chat.Replicas.Kind;
import io.github.approvalfsm.chat.Replicas.Reach;
import io.github.approvalfsm.chat.Replicas.Responses;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.engine.Engine;
import io.github.approvalfsm.engine.Said;
import io.github.approvalfsm.model.RunStoppedException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Drops a repeated message. When a new one's turn in its chat comes, every replica acts on what it owns. Then this one,
 * the receiver, either replies or passes the message to the bot's code.
 */
public final class EngineInbox<M extends ChatMessage> implements Inbox<M> {
    static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

    private static final Duration OLDEST_TASK = Duration.ofMinutes(30);
    private static final Duration WAIT_FOR_CARD = Duration.ofSeconds(2);

    /** Shorter, because the replica that asks gives up after a second. */
    private static final Duration WAIT_FOR_CARD_WHEN_ASKED = Duration.ofMillis(500);

    private final ThrottledLog drops = new ThrottledLog(Inbox.class);
    private final InOrder lines = new InOrder();
    private final Engine engine;
    private final Wording wording;
    private final Consumer<? super M> handler;
    private final Executor executor;
    private final Replicas replicas;
    private final Repeats repeats;

    public EngineInbox(Engine engine, Wording wording, Consumer<? super M> handler, Executor executor) {
        this(engine, wording, handler, executor, new Alone());
    }

    private EngineInbox(
            Engine engine, Wording wording, Consumer<? super M> handler, Executor executor, Replicas replicas) {
        this.engine = engine;
        this.wording = Objects.requireNonNull(wording, "wording is null");
        this.handler = Objects.requireNonNull(handler, "handler is null");
        this.executor = Objects.requireNonNull(executor, "executor is null");
        this.replicas = replicas;
        repeats = new Repeats(replicas);
    }

    /** Tells the engine of a message that gives a task, which need not have come through an inbox. */
    public static Said remember(Engine engine, ChatMessage message) {
        Objects.requireNonNull(message, "message is null");
        return engine.directory()
                .remember(message.id(), message.sender(), message.chatId(), message.conversation(), message.sentAt());
    }

    /** Returns an executor that never queues, since a handler may block for as long as an agent works. */
    public static Executor threadForEachMessage() {
        return Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(null, task, "approval-fsm-inbox", 0, false);
            thread.setDaemon(true);
            return thread;
        });
    }

    @Override
    public Inbox<M> amongReplicas(Replicas replicas) {
        Objects.requireNonNull(replicas, "replicas is null")
                .join((message, reach) -> new Acting(engine, Typed.of(message), reach).act(WAIT_FOR_CARD_WHEN_ASKED));
        engine.grants().noteReplicas();
        return new EngineInbox<>(engine, wording, handler, executor, replicas);
    }

    @Override
    public void accept(M message) {
        Objects.requireNonNull(message, "message is null");
        CompletableFuture<Boolean> isNew = repeats.isNew(message, ageOf(message));
        lines.add(
                message.chatId(),
                () -> isNew.thenCompose(goesOn -> goesOn ? take(message) : completedFuture(() -> {})));
    }

    /** Acts on a new message, and gives what is left to do after its turn. */
    private CompletableFuture<Runnable> take(M message) {
        return replyTo(Typed.of(message))
                .thenApply(reply -> reply.isPresent() ? () -> tell(message, reply.get()) : () -> passOn(message));
    }

    @Override
    public CompletableFuture<Boolean> reply(ChatMessage message, String text) {
        return engine.reply(
                Objects.requireNonNull(message, "message is null").chatId(),
                message.id(),
                Objects.requireNonNullElse(text, ""));
    }

    @Override
    public CompletableFuture<Boolean> reply(ChatMessage message, Phrase phrase) {
        return reply(message, wording.text(phrase).joined("\n"));
    }

    /** Acts on the message, and gives what to tell its sender, or nothing if it is a task. */
    private CompletableFuture<Optional<Words>> replyTo(Typed typed) {
        if (!typed.mayBeForEngine()) {
            return completedFuture(typed.replyIfNothingFits().map(phrase -> typed.replyWith(phrase, wording)));
        }
        CompletableFuture<Finding> finding = typed.isForParent()
                ? actEverywhere(typed, Reach.PARENT)
                        .thenCompose(first ->
                                first.isSurelyNothing() ? actEverywhere(typed, Reach.CHAT) : completedFuture(first))
                : actEverywhere(typed, Reach.CHAT);
        return finding.thenApply(found -> found.reply(typed, wording));
    }

    /** A card or a code has one owner, so a decision that is settled here needs no other replica. */
    private CompletableFuture<Finding> actEverywhere(Typed typed, Reach reach) {
        return new Acting(engine, typed, reach).act(WAIT_FOR_CARD).thenCompose(here -> {
            boolean isSettled = !typed.isStop() && here.kind() != Kind.NOTHING;
            return isSettled
                    ? completedFuture(new Finding(here, true))
                    : askOthers(typed.message(), reach).thenApply(others -> Finding.of(here, others));
        });
    }

    private CompletableFuture<Responses> askOthers(ChatMessage message, Reach reach) {
        return completedFuture(message)
                .thenCompose(same -> replicas.ask(message, reach))
                .exceptionally(failure -> {
                    LOG.error("The replicas could not be asked about a message", Failures.withoutMessages(failure));
                    return new Responses(List.of(), false);
                });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The engine logs a reply that fails.
    private void tell(ChatMessage message, Words words) {
        reply(message, words.joined("\n"));
    }

    private void passOn(M message) {
        if (message.sender().isOutsider()) {
            drops.warn("A message from a guest or a person of another organisation was not passed to the bot's code");
        } else if (ageOf(message).compareTo(OLDEST_TASK) > 0) {
            drops.warn("A message that was over 30 minutes old was not passed to the bot's code. If that happens to"
                    + " every message, check this server's clock");
        } else {
            engine.directory().earlyStops().starting(remember(engine, message));
            try {
                executor.execute(() -> handle(message));
            } catch (RuntimeException | Error rejected) {
                engine.directory().earlyStops().noLongerStarting(message.id());
                throw rejected;
            }
        }
    }

    private void handle(M message) {
        try {
            handler.accept(message);
        } catch (Throwable e) {
            if (!engine.isOpen()) {
                LOG.info(
                        "The handler of a message ended with {} during shutdown",
                        e.getClass().getName());
            } else if (!RunStoppedException.caused(e)) {
                LOG.error("The handler of a message threw", Failures.masked(e, engine.masker()));
            }
        } finally {
            engine.directory().earlyStops().noLongerStarting(message.id());
        }
    }

    /** A message from the future, by a clock that is ahead, counts as new. */
    private Duration ageOf(ChatMessage message) {
        Instant now = engine.threads().scheduler().now();
        Instant sentAt = message.sentAt().isBefore(Instant.EPOCH) ? Instant.EPOCH : message.sentAt();
        return sentAt.isAfter(now) ? Duration.ZERO : Duration.between(sentAt, now);
    }
}
