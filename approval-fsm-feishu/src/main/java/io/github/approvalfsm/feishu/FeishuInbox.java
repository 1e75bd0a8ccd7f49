package io.github.approvalfsm.feishu;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.Replicas.Route;
import io.github.approvalfsm.feishu.api.Places;
import io.github.approvalfsm.feishu.callback.SeenDeliveries;
import io.github.approvalfsm.feishu.common.Inputs;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.ThrottledLog;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.spi.Failures;
import io.github.approvalfsm.spi.MessengerException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
    private final @Nullable Replicas replicas;

    // A message waits twice: for the bot's id, and then for the other replicas.
    private final InOrder<FeishuMessage> toRoute = new InOrder<>(this::route);
    private final InOrder<Routed> toDecide = new InOrder<>(this::decide);

    private @Nullable CompletableFuture<String> botOpenId;

    private FeishuInbox(
            Approvals approvals,
            FeishuMessenger messenger,
            Consumer<FeishuMessage> handler,
            Executor executor,
            @Nullable Replicas replicas) {
        this.replicas = replicas;
        this.approvals = Objects.requireNonNull(approvals, "approvals is null");
        this.messenger = Objects.requireNonNull(messenger, "messenger is null");
        this.handler = Objects.requireNonNull(handler, "handler is null");
        this.executor = Objects.requireNonNull(executor, "executor is null");
        commands = new TypedCommands(messenger.wording());
    }

    /**
     * Returns an inbox that answers in the messenger's words. Each call of {@code handler} has a daemon thread to itself,
     * so it may block while an agent works, and calls may overlap. What it throws is logged, without its message.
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
                null);
    }

    /**
     * Returns an inbox that calls {@code handler} on this executor. Typed commands never use it, so they work while all
     * its threads wait for approvals. A message that it rejects is logged and dropped.
     */
    public static FeishuInbox of(
            Approvals approvals, FeishuMessenger messenger, Consumer<FeishuMessage> handler, Executor executor) {
        return new FeishuInbox(approvals, messenger, handler, executor, null);
    }

    /**
     * Returns a new inbox like this one that asks the other replicas about each message before it acts, and takes the
     * messages that they hand over. Use it in place of this one. By default an inbox knows only its own engine's runs.
     * The thread that brings the replicas' answers also calls the executor, which must therefore not block.
     */
    public FeishuInbox amongReplicas(Replicas replicas) {
        Objects.requireNonNull(replicas, "replicas is null");
        FeishuInbox inbox = new FeishuInbox(approvals, messenger, handler, executor, replicas);
        replicas.onMessage(inbox);
        return inbox;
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
                .filter(message ->
                        Inputs.isId(message.id()) && Inputs.isId(message.chatId()) && seen.remember(message.id()))
                .ifPresent(message -> {
                    messenger.remember(
                            message.id(), Places.read(Json.read(message.json()).path("message")));
                    toRoute.add(withBotKnown(message)).run();
                });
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

    private Runnable route(FeishuMessage message) {
        return toDecide.add(routeOf(message).thenApply(route -> new Routed(message, route)));
    }

    private CompletableFuture<Route> routeOf(FeishuMessage message) {
        Replicas others = replicas;
        if (others == null) {
            return CompletableFuture.completedFuture(Route.HERE);
        }
        List<String> ids = TypedCommands.idsStatedBy(message);
        return CompletableFuture.completedFuture(message.asEvent())
                .thenCompose(event -> others.route(message.id(), message.chatId(), ids, event))
                .exceptionally(failure -> {
                    LOG.error(
                            "The other replicas could not be asked about a message", Failures.withoutMessages(failure));
                    return ids.isEmpty() ? Route.HERE : Route.UNCHECKED;
                });
    }

    private Runnable decide(Routed routed) {
        FeishuMessage message = routed.message();
        return switch (routed.route()) {
            case HERE -> decideHere(message);
            case ELSEWHERE -> () -> {};
            case AMBIGUOUS -> () -> post(message, commands.say(Phrase.ANSWER_AMBIGUOUS));
            case UNCHECKED -> () -> post(message, commands.say(Phrase.ANSWER_UNCHECKED));
        };
    }

    private Runnable decideHere(FeishuMessage message) {
        Optional<TypedDecisions.Reply> answer = commands.answer(approvals, message);
        return () ->
                answer.ifPresentOrElse(reply -> post(message, reply), () -> executor.execute(() -> handle(message)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The engine logs a reply that fails.
    private void post(FeishuMessage message, TypedDecisions.Reply answer) {
        reply(message, answer.text());
    }

    private void handle(FeishuMessage message) {
        try {
            handler.accept(message);
        } catch (Throwable e) {
            LOG.error("The handler of a message threw", Failures.withoutMessages(e));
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

    private record Routed(FeishuMessage message, Route route) {}
}
