package io.github.approvalfsm.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.chat.binding.BotIdentity;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.MessengerException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Reads Feishu's message events for an {@link Inbox}, which takes typed decisions and passes other messages on to the
 * bot's own code. Make one for each bot. Thread-safe, and there is nothing to close.
 */
public final class FeishuInbox implements Consumer<String> {
    // Feishu does not deliver an event again once it was taken, so a message waits out a fault of about 50 s.
    private static final long FIRST_PAUSE_MILLIS = 200;
    private static final int MOST_RETRIES = 8;
    private static final String UNKNOWN = "";

    private final ThrottledLog lookupFaults = new ThrottledLog(FeishuInbox.class);
    private final FeishuMessenger messenger;
    private final Inbox<FeishuMessage> inbox;
    private final BotIdentity<String> botOpenId = new BotIdentity<>(() -> lookUp(0));

    /** How many messages of each chat wait for the bot's id. */
    private final Map<String, Integer> heldByChat = new ConcurrentHashMap<>();

    private FeishuInbox(FeishuMessenger messenger, Inbox<FeishuMessage> inbox) {
        this.messenger = messenger;
        this.inbox = inbox;
    }

    /**
     * Returns an inbox that replies in the messenger's words. Each call of {@code handler} has a daemon thread to itself,
     * so it may block while an agent works, and calls may overlap. What it throws is logged, with its message masked.
     */
    public static FeishuInbox of(Approvals approvals, FeishuMessenger messenger, Consumer<FeishuMessage> handler) {
        return new FeishuInbox(messenger, approvals.inbox(messenger.wording(), handler));
    }

    /**
     * Returns an inbox that calls {@code handler} on this executor. Typed decisions never use it, so they work while all
     * its threads wait for approvals. A message that it rejects is logged and dropped.
     */
    public static FeishuInbox of(
            Approvals approvals, FeishuMessenger messenger, Consumer<FeishuMessage> handler, Executor executor) {
        return new FeishuInbox(messenger, approvals.inbox(messenger.wording(), handler, executor));
    }

    /** Returns a new inbox to use in place of this one, as {@link Inbox#amongReplicas} describes. */
    public FeishuInbox amongReplicas(Replicas replicas) {
        return new FeishuInbox(messenger, inbox.amongReplicas(replicas));
    }

    /**
     * Takes an event without waiting for the network or the handler, as {@link Inbox#accept} describes. It ignores any
     * event but {@code im.message.receive_v1}.
     *
     * @param verifiedEvent JSON from {@link FeishuCallbacks.Response#unhandled()} or from the long connection; its
     *     origin is not checked here
     */
    @Override
    public void accept(String verifiedEvent) {
        JsonNode payload = Json.read(Objects.requireNonNull(verifiedEvent, "verifiedEvent is null"));
        FeishuMessage.in(payload, UNKNOWN).ifPresent(message -> {
            messenger.remember(message.id(), new MessagePlace(message.chatId(), message.thread()));
            // An event does not say which of the people that it mentions is the bot. A message that mentions nobody
            // waits too if an earlier one of its chat does, or an approval could overtake a rejection.
            String chat = message.chatId();
            if (message.mentions().isEmpty() && !heldByChat.containsKey(chat)) {
                inbox.accept(message);
                return;
            }
            heldByChat.merge(chat, 1, Integer::sum);
            botOpenId.whenKnown(id -> {
                try {
                    FeishuMessage.in(payload, id.orElse(UNKNOWN)).ifPresent(inbox);
                } finally {
                    heldByChat.computeIfPresent(chat, (same, held) -> held == 1 ? null : held - 1);
                }
            });
        });
    }

    /** Posts plain text under a message, as {@link Approvals#reply} does. It cannot mention anyone or become markup. */
    public CompletableFuture<Boolean> reply(FeishuMessage message, String text) {
        return inbox.reply(message, text);
    }

    /** Posts a phrase under a message, in each language of the messenger's wording. */
    public CompletableFuture<Boolean> reply(FeishuMessage message, Phrase phrase) {
        return inbox.reply(message, phrase);
    }

    private CompletableFuture<String> lookUp(int retries) {
        return messenger.botOpenId().toCompletableFuture().exceptionallyCompose(failure -> {
            boolean mayPass = failure.getCause() instanceof MessengerException refusal
                    && refusal.kind() == MessengerException.Kind.TRANSIENT;
            if (!mayPass || retries == MOST_RETRIES) {
                lookupFaults.warn("The bot's own id could not be looked up, so a mention of it was not recognised");
                return CompletableFuture.failedFuture(failure);
            }
            return new CompletableFuture<Integer>()
                    .completeOnTimeout(retries + 1, FIRST_PAUSE_MILLIS << retries, TimeUnit.MILLISECONDS)
                    .thenCompose(this::lookUp);
        });
    }
}
