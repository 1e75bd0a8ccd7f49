package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.Transcript.Under;
import io.github.approvalfsm.testkit.transcript.MessageLog;
import java.time.Duration;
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
import java.util.regex.Pattern;

/** What a chat of a stand-in platform shows: cards of the kind {@code C}, text messages and files. */
abstract class PlatformChat<C> {
    /** The id that both bindings give the first part of a task card. Within a text its quotes would be escaped. */
    private static final Pattern TASK_MARK = Pattern.compile("\"(?:block|element)_id\":\"approval_task\"");

    final MessageLog log = new MessageLog();

    private final String id;
    private final Duration patience;
    private final Executor watcherThread;

    private final Map<String, C> cards = new LinkedHashMap<>();
    private final Map<String, C> taskCards = new LinkedHashMap<>();
    private final Map<String, PostedText> texts = new LinkedHashMap<>();
    private final Map<String, PostedFile> files = new LinkedHashMap<>();
    private final List<String> notified = new ArrayList<>();
    private final List<C> history = new ArrayList<>();
    private final List<Consumer<C>> watchers = new ArrayList<>();
    private long changes;

    PlatformChat(String id, Duration patience, Executor watcherThread) {
        this.id = id;
        this.patience = patience;
        this.watcherThread = watcherThread;
    }

    abstract String describeCalls();

    abstract Transcript.Entry read(C card, Transcript.Kind kind);

    /** The platform's id for the chat, which a direct chat has too. */
    public String id() {
        return id;
    }

    /** The whole chat as it looks now. People's messages are as they were typed. */
    public Transcript transcript() {
        return log.read();
    }

    /** The cards as they look now, oldest message first, without task cards and recalled or deleted ones. */
    public synchronized List<C> cards() {
        return List.copyOf(cards.values());
    }

    /**
     * The newest card as it looks now.
     *
     * @throws AssertionError if the chat shows none
     */
    public C card() {
        return newest(cards(), card -> true).orElseThrow(() -> failure("There is no card in " + id));
    }

    /** The task cards as they look now, oldest message first. No method that speaks only of cards gives them. */
    public synchronized List<C> taskCards() {
        return List.copyOf(taskCards.values());
    }

    /** Waits until the chat shows a task card that matches, and gives the newest such. */
    public C awaitTaskCard(Predicate<C> condition) {
        return await("task card", () -> newest(taskCards(), condition));
    }

    /** Every face that any card has had, in the order in which the writes landed. */
    public synchronized List<C> history() {
        return List.copyOf(history);
    }

    /** The words of the bot's text and rich-text messages, such as replies and reminders, oldest first. */
    public List<String> texts() {
        return textMessages().stream().map(PostedText::text).toList();
    }

    /** The same messages, with what each replies to and whom it mentions. */
    public synchronized List<PostedText> textMessages() {
        return List.copyOf(texts.values());
    }

    /** The files that the bot has posted, oldest first. An upload alone shows nothing. */
    public synchronized List<PostedFile> files() {
        return List.copyOf(files.values());
    }

    /**
     * The ids that new messages have mentioned, once for each message and in order; {@code all} is the whole chat. A
     * mention that an update adds to a card notifies nobody.
     */
    public synchronized List<String> notified() {
        return List.copyOf(notified);
    }

    /** Waits until the chat shows a card that matches, and gives the newest such. A face that is soon replaced may be missed. */
    public C awaitCard(Predicate<C> condition) {
        return await("card", () -> newest(cards(), condition));
    }

    /** Waits until the bot has sent a text message that matches, and gives the newest such. */
    public String awaitText(Predicate<String> condition) {
        return await("text", () -> newest(texts(), condition));
    }

    /** Tells the watcher of every later face, in order. All watchers of a platform share one thread. */
    public synchronized void watch(Consumer<C> watcher) {
        watchers.add(Objects.requireNonNull(watcher, "watcher"));
    }

    synchronized void putCard(String messageId, C card, String json) {
        boolean isTask =
                taskCards.containsKey(messageId) || TASK_MARK.matcher(json).find();
        log.putCard(messageId, () -> read(card, isTask ? Transcript.Kind.TASK_CARD : Transcript.Kind.CARD));
        if (isTask) {
            change(() -> taskCards.put(messageId, card));
            return;
        }
        cards.put(messageId, card);
        history.add(card);
        changed();
        watchers.forEach(watcher -> watcherThread.execute(() -> watcher.accept(card)));
    }

    void putText(String messageId, Optional<Under> place, PostedText text) {
        log.putFromBot(messageId, Transcript.Kind.TEXT, place, text.text());
        change(() -> texts.put(messageId, text));
    }

    void putFile(String messageId, Optional<Under> place, PostedFile file) {
        log.putFromBot(messageId, Transcript.Kind.FILE, place, file.name());
        change(() -> files.put(messageId, file));
    }

    void addNotified(List<String> ids) {
        change(() -> notified.addAll(ids));
    }

    synchronized void change(Runnable change) {
        change.run();
        changed();
    }

    synchronized void removeMessage(String messageId) {
        log.remove(messageId);
        cards.remove(messageId);
        taskCards.remove(messageId);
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
    <R> R await(String what, Supplier<Optional<R>> search) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            long seen = changes();
            Optional<R> found = search.get();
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

    static <R> Optional<R> newest(List<R> items, Predicate<R> condition) {
        return items.stream().filter(condition).reduce((older, newer) -> newer);
    }

    AssertionError failure(String problem) {
        StringBuilder report = new StringBuilder(problem).append(". It has shown:");
        history().forEach(card -> report.append("\n  ").append(card));
        taskCards().forEach(card -> report.append("\n  task card: ").append(card));
        texts().forEach(text -> report.append("\n  text: ").append(text));
        files().forEach(file -> report.append("\n  file: ").append(file.name()));
        return new AssertionError(report + "\n" + describeCalls());
    }
}
