package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.feishu.ChatMessage;
import io.github.approvalfsm.testkit.feishu.ChatScreen;
import io.github.approvalfsm.testkit.feishu.Tenant;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one chat of a {@link FakeFeishu} shows, and what people can do in it. A wait that runs out of
 * {@linkplain FakeFeishu.Builder#patience patience} throws {@link AssertionError} with the chat's history and the calls
 * that were refused.
 */
public final class FeishuChat extends PlatformChat<FeishuCard> {
    final ChatScreen screen = new Screen();

    private final Tenant tenant;
    private volatile @Nullable Said lastSaid;

    private record Said(String messageId, Supplier<FeishuAnswer> delivery) {}

    FeishuChat(String id, Tenant tenant, Duration patience, Executor watcherThread) {
        super(id, patience, watcherThread);
        this.tenant = tenant;
    }

    /**
     * Sends the bot an {@code im.message.receive_v1} event for this person's text, and waits for its answer. As on the
     * platform, {@code @_user_1} in the text stands for a mention, here of the bot, whose open id is {@code ou_bot}.
     */
    public FeishuAnswer say(String personId, String text) {
        return deliver(tenant.newMessage(screen, null, false), "user", personId, text);
    }

    /** As {@link #say}, but the message starts a thread, as every message does in a topic group. */
    public FeishuAnswer sayInNewThread(String personId, String text) {
        return deliver(tenant.newMessage(screen, null, true), "user", personId, text);
    }

    /** As {@link #say}, but in reply to a card or another message. It stays in that message's thread, if there is one. */
    public FeishuAnswer reply(String messageId, String personId, String text) {
        return deliver(tenant.newMessage(screen, tenant.message(messageId), false), "user", personId, text);
    }

    /** As {@link #reply}, but it starts a thread on that message if it is in none. */
    public FeishuAnswer replyInThread(String messageId, String personId, String text) {
        return deliver(tenant.newMessage(screen, tenant.message(messageId), true), "user", personId, text);
    }

    /**
     * The {@code om_} id of the last message that was said here.
     *
     * @throws AssertionError if nothing was said
     */
    public String lastSaidId() {
        return lastSaid().messageId();
    }

    /** As {@link #say}, but the author is another bot. */
    public FeishuAnswer sayAsBot(String botId, String text) {
        return deliver(tenant.newMessage(screen, null, false), "bot", botId, text);
    }

    /**
     * Delivers the last message that was said here once more, as the platform may.
     *
     * @throws AssertionError if nothing was said
     */
    public FeishuAnswer deliverAgain() {
        return lastSaid().delivery().get();
    }

    /** Adds somebody's message for the bot to reply to, and gives its {@code om_} id. No event is sent. */
    public String addMessage() {
        return add(tenant.newMessage(screen, null, false));
    }

    /** As {@link #addMessage}, but the message starts a thread, and replies to it stay there. */
    public String addTopic() {
        return add(tenant.newMessage(screen, null, true));
    }

    private String add(ChatMessage message) {
        log.putSaid(message.id, "ou_somebody", message.place(), "Hello");
        return message.id;
    }

    private FeishuAnswer deliver(ChatMessage message, String senderType, String senderId, String text) {
        log.putSaid(message.id, senderId, message.place(), text);
        Supplier<FeishuAnswer> delivery =
                () -> new FeishuAnswer(tenant.events().textMessage(message, senderType, senderId, text));
        lastSaid = new Said(message.id, delivery);
        return delivery.get();
    }

    private Said lastSaid() {
        return Optional.ofNullable(lastSaid).orElseThrow(() -> failure("Nothing was said in " + id()));
    }

    @Override
    String describeCalls() {
        return tenant.describeCalls();
    }

    @Override
    Transcript.Entry read(FeishuCard card, Transcript.Kind kind) {
        return card.read(kind);
    }

    /** The platform's way in, kept apart so that a test cannot draw on the chat itself. */
    private final class Screen implements ChatScreen {
        @Override
        public String id() {
            return FeishuChat.this.id();
        }

        @Override
        public void showCard(ChatMessage message, String json, Instant shownAt) {
            putCard(message.id, new FeishuCard(FeishuChat.this, message, tenant.events(), json, shownAt), json);
        }

        @Override
        public void showText(ChatMessage message, String text, List<String> mentions) {
            putText(message.id, message.place(), new PostedText(parentOf(message), text, mentions));
        }

        @Override
        public void showFile(ChatMessage message, String name, String content) {
            putFile(message.id, message.place(), new PostedFile(parentOf(message), name, content));
        }

        @Override
        public void notifyPeople(List<String> ids) {
            addNotified(ids);
        }

        private static Optional<String> parentOf(ChatMessage message) {
            return Optional.ofNullable(message.parent).map(parent -> parent.id);
        }

        @Override
        public void remove(String messageId) {
            removeMessage(messageId);
        }
    }
}
