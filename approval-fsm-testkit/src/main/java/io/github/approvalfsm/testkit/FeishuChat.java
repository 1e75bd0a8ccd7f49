package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.feishu.ChatMessage;
import io.github.approvalfsm.testkit.feishu.ChatScreen;
import io.github.approvalfsm.testkit.feishu.Tenant;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one chat of a {@link FakeFeishu} shows, and what people can do in it. A wait that runs out of
 * {@linkplain FakeFeishu.Builder#patience patience} throws {@link AssertionError} with the chat's history and the calls
 * that were refused.
 */
public final class FeishuChat {
    final ChatScreen screen = new Screen();

    private final String id;
    private final Tenant tenant;
    private final Duration patience;
    private final Executor watcherThread;

    private final Map<String, FeishuCard> cards = new LinkedHashMap<>();
    private final Map<String, FeishuText> texts = new LinkedHashMap<>();
    private final Map<String, FeishuFile> files = new LinkedHashMap<>();
    private final List<String> notified = new ArrayList<>();
    private final List<FeishuCard> history = new ArrayList<>();
    private final List<Consumer<FeishuCard>> watchers = new ArrayList<>();
    private long changes;
    private volatile @Nullable Said lastSaid;

    private record Said(String messageId, Supplier<FeishuAnswer> delivery) {}

    FeishuChat(String id, Tenant tenant, Duration patience, Executor watcherThread) {
        this.id = id;
        this.tenant = tenant;
        this.patience = patience;
        this.watcherThread = watcherThread;
    }

    /** The {@code oc_} id, which a direct chat has too. */
    public String id() {
        return id;
    }

    /** The cards as they look now, oldest message first, without recalled ones. */
    public synchronized List<FeishuCard> cards() {
        return List.copyOf(cards.values());
    }

    /**
     * The newest card as it looks now.
     *
     * @throws AssertionError if the chat shows none
     */
    public FeishuCard card() {
        return newest(cards(), card -> true).orElseThrow(() -> failure("There is no card in " + id));
    }

    /** Every face that any card has had, in the order in which the writes landed. */
    public synchronized List<FeishuCard> history() {
        return List.copyOf(history);
    }

    /** The words of the bot's text and rich-text messages, such as replies and reminders, oldest first. */
    public List<String> texts() {
        return textMessages().stream().map(FeishuText::text).toList();
    }

    /** The same messages, with what each replies to and whom it mentions. */
    public synchronized List<FeishuText> textMessages() {
        return List.copyOf(texts.values());
    }

    /** The files that the bot has posted, oldest first. An upload alone shows nothing. */
    public synchronized List<FeishuFile> files() {
        return List.copyOf(files.values());
    }

    /**
     * The ids that new messages have mentioned, once for each message and in order; {@code all} is the whole group. A
     * mention that an update adds to a card notifies nobody.
     */
    public synchronized List<String> notified() {
        return List.copyOf(notified);
    }

    /** Waits until the chat shows a card that matches, and gives the newest such. A face that is soon replaced may be missed. */
    public FeishuCard awaitCard(Predicate<FeishuCard> condition) {
        return await("card", () -> newest(cards(), condition));
    }

    /** Waits until the bot has sent a text message that matches, and gives the newest such. */
    public String awaitText(Predicate<String> condition) {
        return await("text", () -> newest(texts(), condition));
    }

    /** Tells the watcher of every later face, in order. All watchers of a {@link FakeFeishu} share one thread. */
    public synchronized void watch(Consumer<FeishuCard> watcher) {
        watchers.add(Objects.requireNonNull(watcher, "watcher"));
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
        return tenant.newMessage(screen, null, false).id;
    }

    /** As {@link #addMessage}, but the message starts a thread, and replies to it stay there. */
    public String addTopic() {
        return tenant.newMessage(screen, null, true).id;
    }

    private synchronized void show(FeishuCard card) {
        cards.put(card.messageId(), card);
        history.add(card);
        changed();
        watchers.forEach(watcher -> watcherThread.execute(() -> watcher.accept(card)));
    }

    private FeishuAnswer deliver(ChatMessage message, String senderType, String senderId, String text) {
        Supplier<FeishuAnswer> delivery =
                () -> new FeishuAnswer(tenant.events().textMessage(message, senderType, senderId, text));
        lastSaid = new Said(message.id, delivery);
        return delivery.get();
    }

    private Said lastSaid() {
        return Optional.ofNullable(lastSaid).orElseThrow(() -> failure("Nothing was said in " + id));
    }

    private synchronized void change(Runnable change) {
        change.run();
        changed();
    }

    private synchronized void remove(String messageId) {
        cards.remove(messageId);
        texts.remove(messageId);
        files.remove(messageId);
        changed();
    }

    private synchronized void changed() {
        changes++;
        notifyAll();
    }

    private synchronized long changes() {
        return changes;
    }

    // The caller's condition runs outside the lock, so that a slow one holds up no write.
    private <T> T await(String what, Supplier<Optional<T>> search) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            long seen = changes();
            Optional<T> found = search.get();
            if (found.isPresent()) {
                return found.get();
            }
            if (!awaitChangeAfter(seen, deadline)) {
                throw failure("No such " + what + " came to " + id + " in " + patience.toMillis() + " ms");
            }
        }
    }

    private synchronized boolean awaitChangeAfter(long seen, long deadline) {
        try {
            for (long left = deadline - System.nanoTime(); left > 0; left = deadline - System.nanoTime()) {
                if (changes != seen) {
                    return true;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while watching " + id, e);
        }
    }

    private static <T> Optional<T> newest(List<T> items, Predicate<T> condition) {
        return items.stream().filter(condition).reduce((older, newer) -> newer);
    }

    private AssertionError failure(String problem) {
        StringBuilder report = new StringBuilder(problem).append(". It has shown:");
        history().forEach(card -> report.append("\n  ").append(card));
        texts().forEach(text -> report.append("\n  text: ").append(text));
        files().forEach(file -> report.append("\n  file: ").append(file.name()));
        return new AssertionError(report + "\n" + tenant.describeCalls());
    }

    /** The platform's way in, kept apart so that a test cannot draw on the chat itself. */
    private final class Screen implements ChatScreen {
        @Override
        public String id() {
            return id;
        }

        @Override
        public void showCard(ChatMessage message, String json, Instant shownAt) {
            show(new FeishuCard(message, tenant.events(), json, shownAt));
        }

        @Override
        public void showText(ChatMessage message, String text, List<String> mentions) {
            change(() -> texts.put(message.id, new FeishuText(parentOf(message), text, mentions)));
        }

        @Override
        public void showFile(ChatMessage message, String name, String content) {
            change(() -> files.put(message.id, new FeishuFile(parentOf(message), name, content)));
        }

        @Override
        public void notifyPeople(List<String> ids) {
            change(() -> notified.addAll(ids));
        }

        private static Optional<String> parentOf(ChatMessage message) {
            return Optional.ofNullable(message.parent).map(parent -> parent.id);
        }

        @Override
        public void remove(String messageId) {
            FeishuChat.this.remove(messageId);
        }
    }
}
