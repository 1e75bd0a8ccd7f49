package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.spi.Messenger;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** All that the starter does differently on Feishu and on Slack. */
interface Platform {
    /**
     * A binding's inbox.
     *
     * @param events takes the verified events that are messages
     * @param tell replies to one of its messages with a phrase
     */
    record Inbox(Consumer<String> events, BiConsumer<ChatMessage, Phrase> tell) {}

    String name();

    Messenger messenger();

    /** The inbox calls {@code executor} on its own threads, so that must not block. */
    Inbox inbox(Approvals approvals, Optional<Replicas> replicas, Consumer<ChatMessage> handler, Executor executor);

    boolean isMessage(String verifiedEvent);

    ChatMessageEvent messageEvent(ChatMessage message, Approvals approvals);

    /** Returns what listeners get for an event that is no message. */
    Object otherEvent(String verifiedEvent);

    /** Returns the webhook if the properties ask for one. */
    Optional<Webhook> webhook(boolean isWebApplication, Routing routing, BotEvents events);

    /** Returns the connection, not yet started, if the properties ask for one. */
    Optional<Connection> connection(Predicate<String> hasClass, Routing routing, BotEvents events);
}
