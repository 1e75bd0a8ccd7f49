package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.chat.binding.BotIdentity;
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
    private final BotIdentity<Installation> identity;
    private final Senders senders;

    private SlackInbox(SlackMessenger messenger, Inbox<SlackMessage> inbox) {
        this.messenger = messenger;
        this.inbox = inbox;
        identity = new BotIdentity<>(messenger::installation);
        senders = new Senders(messenger);
    }

    /**
     * Returns an inbox that replies in the messenger's words. Each call of {@code handler} has a daemon thread to itself,
     * so it may block while an agent works, and calls may overlap. What it throws is logged, with its message masked.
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
     * but {@code message} and {@code app_mention}, and also edits. The bot's own messages only reveal twins of cards.
     * A message is held back while the bot asks Slack who its sender is, since guests and people of other organisations
     * are outsiders. If Slack cannot say, the sender counts as one, and is told so in private if they addressed the bot.
     *
     * @param verifiedEvent the JSON of an {@code event_callback}, from {@link SlackCallbacks.Response#unhandled()}, from
     *     {@link SlackSdkBridge} or from Bolt; its origin is not checked here
     */
    @Override
    public void accept(String verifiedEvent) {
        JsonNode payload = Json.read(Objects.requireNonNull(verifiedEvent, "verifiedEvent is null"));
        if (SlackMessage.isIn(payload)) {
            // Slack will not send the event again, so if it cannot say who the bot is, the event's own word must do.
            identity.whenKnown(ours -> accept(payload, ours.orElseGet(() -> Installation.namedInEvent(payload))));
        }
    }

    private void accept(JsonNode payload, Installation ours) {
        if (Json.text(payload, "/event/user").equals(ours.botUserId())) {
            messenger.conversations().noteOwn(payload.path("event"));
        } else {
            senders.identify(payload, ours.botUserId(), inbox);
        }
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
