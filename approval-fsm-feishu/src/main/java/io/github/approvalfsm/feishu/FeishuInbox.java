package io.github.approvalfsm.feishu;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.callback.SeenDeliveries;
import io.github.approvalfsm.feishu.common.ThrottledLog;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.spi.MessengerException;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The bot's side of the chat. It takes message events, drops repeats, answers {@linkplain TypedDecisions typed
 * commands}, and passes every other message on to the bot's own code. Make one for each bot. Thread-safe, and there is
 * nothing to close.
 */
public final class FeishuInbox implements Consumer<String> {
    private static final Logger LOG = LoggerFactory.getLogger(FeishuInbox.class);

    // Feishu does not deliver an event again once it was taken, so a message waits out a fault of about 50 s.
    private static final long FIRST_PAUSE_MILLIS = 200;
    private static final int MOST_RETRIES = 8;

    private final ThrottledLog lookupFaults = ThrottledLog.forInbox();
    private final SeenDeliveries seen = new SeenDeliveries();
    private final Approvals approvals;
    private final FeishuMessenger messenger;
    private final TypedCommands commands;
    private final Consumer<FeishuMessage> handler;
    private final Executor executor;
    private final boolean hasReplicas;

    /** In order of arrival, so that a rejection which waits for the bot's id is not overtaken by an approval. */
    private final Queue<CompletableFuture<FeishuMessage>> waiting = new ArrayDeque<>();

    private @Nullable CompletableFuture<String> botOpenId;

    private FeishuInbox(
            Approvals approvals,
            FeishuMessenger messenger,
            Consumer<FeishuMessage> handler,
            Executor executor,
            boolean hasReplicas) {
        this.hasReplicas = hasReplicas;
        this.approvals = Objects.requireNonNull(approvals, "approvals is null");
        this.messenger = Objects.requireNonNull(messenger, "messenger is null");
        this.handler = Objects.requireNonNull(handler, "handler is null");
        this.executor = Objects.requireNonNull(executor, "executor is null");
        commands = new TypedCommands(messenger.wording().phrasebook());
    }

    /**
     * Returns an inbox that answers in the messenger's words. Each call of {@code handler} has a daemon thread to itself,
     * so it may block while an agent works, and calls may overlap. What it throws is logged.
     */
    public static FeishuInbox of(Approvals approvals, FeishuMessenger messenger, Consumer<FeishuMessage> handler) {
        return new FeishuInbox(
                approvals,
                messenger,
                handler,
                Executors.newCachedThreadPool(task -> {
                    Thread thread = new Thread(task, "approval-fsm-feishu-inbox");
                    thread.setDaemon(true);
                    return thread;
                }),
                false);
    }

    /**
     * Returns an inbox that calls {@code handler} on this executor. Typed commands never use it, so they work while all
     * its threads wait for approvals. A message that it rejects is logged and dropped.
     */
    public static FeishuInbox of(
            Approvals approvals, FeishuMessenger messenger, Consumer<FeishuMessage> handler, Executor executor) {
        return new FeishuInbox(approvals, messenger, handler, executor, false);
    }

    /**
     * Returns a new inbox like this one that passes on a command with an unknown id, which may be another replica's. If
     * no replica takes such a message, the handler should call {@link #answerUnknownId}.
     */
    public FeishuInbox amongReplicas() {
        return new FeishuInbox(approvals, messenger, handler, executor, true);
    }

    /**
     * Answers a message that is plainly a command, though its id is mistyped or from before a restart. It does not
     * block. Only an inbox {@linkplain #amongReplicas among replicas} leaves this to its handler.
     *
     * @return whether it was such a message, and so is no task for the bot
     */
    public boolean answerUnknownId(FeishuMessage message) {
        Optional<TypedDecisions.Reply> answer =
                message.mayBeCommand() ? commands.answerUnknownId(approvals, message) : Optional.empty();
        answer.ifPresent(reply -> post(message, reply));
        return answer.isPresent();
    }

    /**
     * Takes an event without waiting for the network or the handler. It ignores any event but
     * {@code im.message.receive_v1}, and a copy of any of the last 10,000 messages.
     *
     * @param verifiedEvent JSON from {@link FeishuCallbacks.Response#unhandled()} or from the long connection; its
     *     origin is not checked here
     */
    @Override
    public void accept(String verifiedEvent) {
        FeishuMessage.in(Objects.requireNonNull(verifiedEvent, "verifiedEvent is null"))
                .filter(message -> isId(message.id()) && isId(message.chatId()) && seen.remember(message.id()))
                .ifPresent(this::enqueue);
    }

    /**
     * Posts plain text under a message, as {@link Approvals#reply} does: within the write budget, and with false if it
     * may not have been posted. The text cannot mention anyone or become markup, and secrets in it are not masked.
     *
     * @throws IllegalArgumentException if the text is blank or over {@link Limits#REPLY_LENGTH}
     */
    public CompletableFuture<Boolean> reply(FeishuMessage message, String text) {
        return approvals.reply(
                Objects.requireNonNull(message, "message is null").chatId(), message.id(), text);
    }

    /**
     * Posts a phrase under a message, in both languages of the messenger's {@link Wording}, as the other method posts a
     * text. Any slot such as {@code {0}} stays unfilled. It does not block.
     */
    public CompletableFuture<Boolean> reply(FeishuMessage message, Phrase phrase) {
        return reply(
                message,
                commands.say(Objects.requireNonNull(phrase, "phrase is null")).text());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Neither stage can fail.
    private void enqueue(FeishuMessage message) {
        CompletableFuture<FeishuMessage> ready = withBotKnown(message);
        synchronized (waiting) {
            waiting.add(ready);
        }
        ready.thenRun(this::drain);
    }

    private void drain() {
        while (true) {
            try {
                Runnable next = decideNext();
                if (next == null) {
                    return;
                }
                next.run();
            } catch (RuntimeException e) {
                LOG.error("A message was dropped", e);
            }
        }
    }

    /** Commands are decided under the lock, which keeps their order. What is left to do needs no lock. */
    private @Nullable Runnable decideNext() {
        synchronized (waiting) {
            if (waiting.isEmpty() || !waiting.element().isDone()) {
                return null;
            }
            FeishuMessage message = waiting.remove().join();
            Optional<TypedDecisions.Reply> answer = message.mayBeCommand()
                    ? commands.answerKnownId(approvals, message).or(() -> commands.answerBareWord(approvals, message))
                    : Optional.empty();
            return () -> answer.ifPresentOrElse(reply -> post(message, reply), () -> passOn(message));
        }
    }

    private void passOn(FeishuMessage message) {
        if (hasReplicas || !answerUnknownId(message)) {
            executor.execute(() -> handle(message));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The engine logs a reply that fails.
    private void post(FeishuMessage message, TypedDecisions.Reply answer) {
        reply(message, answer.text());
    }

    private void handle(FeishuMessage message) {
        try {
            handler.accept(message);
        } catch (Throwable e) {
            LOG.error("The handler of a message threw", e);
        }
    }

    private CompletableFuture<FeishuMessage> withBotKnown(FeishuMessage message) {
        if (message.raw().mentions().isEmpty()) {
            return CompletableFuture.completedFuture(message);
        }
        return botOpenId().thenApply(message::toBot).exceptionally(failure -> {
            lookupFaults.warn("The bot's own id could not be looked up, so a mention of it was not recognised");
            return message;
        });
    }

    private synchronized CompletableFuture<String> botOpenId() {
        if (botOpenId == null || botOpenId.isCompletedExceptionally()) {
            botOpenId = lookUp(0);
        }
        return botOpenId;
    }

    private CompletableFuture<String> lookUp(int retries) {
        return messenger.botOpenId().toCompletableFuture().exceptionallyCompose(failure -> {
            boolean mayPass = failure.getCause() instanceof MessengerException refusal
                    && refusal.kind() == MessengerException.Kind.TRANSIENT;
            if (!mayPass || retries == MOST_RETRIES) {
                return CompletableFuture.failedFuture(failure);
            }
            return new CompletableFuture<Integer>()
                    .completeOnTimeout(retries + 1, FIRST_PAUSE_MILLIS << retries, TimeUnit.MILLISECONDS)
                    .thenCompose(this::lookUp);
        });
    }

    private static boolean isId(String id) {
        return !id.isBlank() && id.length() <= Limits.ID_LENGTH;
    }
}
