package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Replicas;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Reads Slack's message events for an {@link Inbox}, which takes typed decisions and passes other messages on to the
 * bot's own code. A message counts once, however often it is delivered. Make one for each bot. Thread-safe, and there is
 * nothing to close.
 */
public final class SlackInbox implements Consumer<String> {
    private final SlackMessenger messenger;
    private final Inbox<SlackMessage> inbox;

    private SlackInbox(SlackMessenger messenger, Inbox<SlackMessage> inbox) {
        this.messenger = messenger;
        this.inbox = inbox;
    }

    /**
     * Returns an inbox that replies in the messenger's words. Each call of {@code handler} has a daemon thread to itself,
     * so it may block while an agent works, and calls may overlap. What it throws is logged, without its message.
     */
    public static SlackInbox of(Approvals approvals, SlackMessenger messenger, Consumer<SlackMessage> handler) {
        return new SlackInbox(messenger, approvals.inbox(messenger.wording(), handler));
    }

    /**
     * Returns an inbox that calls {@code handler} on this executor. Typed decisions never use it, so they work while all
     * its threads wait for approvals. A message that it rejects is logged and dropped.
     */
    public static SlackInbox of(
            Approvals approvals, SlackMessenger messenger, Consumer<SlackMessage> handler, Executor executor) {
        return new SlackInbox(messenger, approvals.inbox(messenger.wording(), handler, executor));
    }

    /** Returns a new inbox to use in place of this one, as {@link Inbox#amongReplicas} describes. */
    public SlackInbox amongReplicas(Replicas replicas) {
        return new SlackInbox(messenger, inbox.amongReplicas(replicas));
    }

    /**
     * Takes an event without waiting for the network or the handler, as {@link Inbox#accept} describes. It ignores all
     * but {@code message} and {@code app_mention}, and also edits and the bot's own messages.
     *
     * @param verifiedEvent the JSON of an {@code event_callback}, from {@link SlackCallbacks.Response#unhandled()}, from
     *     {@link SlackSdkBridge} or from Bolt; its origin is not checked here
     */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The messenger and the inbox log their own failures.
    public void accept(String verifiedEvent) {
        JsonNode payload = Json.read(Objects.requireNonNull(verifiedEvent, "verifiedEvent is null"));
        if (!SlackMessage.isIn(payload)) {
            return;
        }
        // An event names one installation of the app. Only an app that also acts as a user may have to ask for its bot.
        JsonNode installation = payload.at("/authorizations/0");
        if (installation.path("is_bot").asBoolean(true) && installation.hasNonNull("user_id")) {
            accept(payload, Json.text(installation, "/user_id"));
        } else {
            messenger.botUserId().exceptionally(failure -> "").thenAccept(id -> accept(payload, id));
        }
    }

    private void accept(JsonNode payload, String botUserId) {
        SlackMessage.in(payload, botUserId).ifPresent(message -> {
            messenger.conversations().remember(message);
            inbox.accept(message);
        });
    }

    /** Posts plain text in a message's thread, as {@link Approvals#reply} does. It cannot mention anyone or become markup. */
    public CompletableFuture<Boolean> reply(SlackMessage message, String text) {
        return inbox.reply(message, text);
    }

    /** Posts a phrase in a message's thread, in each language of the messenger's wording. */
    public CompletableFuture<Boolean> reply(SlackMessage message, Phrase phrase) {
        return inbox.reply(message, phrase);
    }
}
