package io.github.approvalfsm;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.inbox.EngineInbox;
import io.github.approvalfsm.engine.Engine;
import io.github.approvalfsm.engine.EngineOptions;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.Stats;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The engine: it opens runs, routes clicks to them, and delivers their cards and decisions. A bot needs one.
 *
 * <p>Any thread may call any method, and only {@link #close} blocks. The messenger, the gateway, listeners and code
 * chained to an outcome run on the engine's executor, with no lock held. State is in memory only.
 */
public final class Approvals implements AutoCloseable {
    private final Engine engine;

    private Approvals(Engine engine) {
        this.engine = engine;
    }

    /** Starts an engine that shows its cards through {@code messenger}. */
    public static Builder builder(Messenger messenger) {
        return new Builder(messenger);
    }

    /**
     * Opens a run for the task that a message gives, with all its cards under that message. Its key is the message's id,
     * its requester is the sender, and its title is the text, unless that is over {@link Origin#TITLE_LENGTH}. If the task
     * has been stopped since the message was sent, the run is returned {@linkplain ApprovalRun#stoppedBy stopped}.
     *
     * @throws IllegalArgumentException if the messenger refuses the message's id or an approver
     * @throws IllegalStateException if the message has an open run, {@code maxOpenRuns} are open, or the engine is closed
     */
    public ApprovalRun open(ChatMessage message, Approvers approvers) {
        return engine.open(
                EngineInbox.remember(engine, message),
                message.text(),
                Objects.requireNonNull(approvers, "approvers is null"));
    }

    /**
     * Returns whether a message's sender has since typed a stop that reaches it. This is for a handler that opens no run;
     * one that does asks {@link ApprovalRun#stoppedBy}, which knows of every kind of stop.
     */
    public boolean wasStopped(ChatMessage message) {
        return engine.wasStopped(EngineInbox.remember(engine, message));
    }

    /**
     * Opens a run. Nothing is sent until it asks.
     *
     * @param runKey the host's name for the run; free again as soon as the run is closed. If it or {@code chat} is
     *     the id of the message that gave the task, the run is in that message's conversation, where "stop" finds it
     * @param chat where the cards go, in the messenger's terms; white space around it is dropped
     * @throws IllegalArgumentException if the key or chat is blank or too long, or the messenger refuses the chat
     * @throws IllegalStateException if the key is open, {@code maxOpenRuns} are open, or the engine is closed
     */
    public ApprovalRun open(String runKey, String chat, Approvers approvers) {
        return open(runKey, chat, approvers, Origin.unknown());
    }

    /** Opens a run whose cards say where it came from and who asked for it. It fails as the one without an origin does. */
    public ApprovalRun open(String runKey, String chat, Approvers approvers, Origin origin) {
        Limits.checkId(runKey, "runKey");
        String address = Limits.checkId(chat, "chat").strip();
        Objects.requireNonNull(approvers, "approvers is null");
        return engine.open(runKey, address, approvers, Objects.requireNonNull(origin, "origin is null"));
    }

    /** Returns the open run with this key. */
    public Optional<ApprovalRun> find(String runKey) {
        return engine.find(Limits.checkId(runKey, "runKey"));
    }

    /** Returns the open runs that were opened in this chat or have had a card there. It visits every run. */
    public List<ApprovalRun> runsIn(String chat) {
        return engine.runsIn(Limits.checkId(chat, "chat").strip());
    }

    /**
     * Returns this engine's requests that the person could allow now, and its questions that they could answer, oldest
     * first. Left out are those that are queued or not yet shown, that have the person's vote, or that the person may only
     * reject because they are the requester. It visits every run.
     *
     * <p>The engine does not know who is in a chat. A request for {@link Approvers#anyone()} waits for everybody, so check
     * the chats of its cards before you show its text to the person.
     */
    public List<WaitingRequest> waitingFor(Operator person) {
        return engine.waitingFor(Objects.requireNonNull(person, "person is null"));
    }

    /** Returns the timed grants that have yet to end, oldest first. Among replicas, it has only this engine's. */
    public List<TimedGrant> grants() {
        return engine.grants().all();
    }

    /**
     * Takes the buttons off a card that an earlier process has left. The card then shows the end that the trail gives its
     * request, or else that a restart ended it. It keeps its text, which this engine masks afresh. The write waits for
     * the write budget however long that takes, and passing faults are retried for {@link Timing#CARD_GIVE_UP}. Listeners
     * then get a {@code CardCleared} or a {@code CardSettled}; a failure is counted as a lost reply. No gateway is called.
     * The future completes on the engine's executor, unless it is complete already.
     *
     * <p>A card of this engine is refused. An engine knows nothing of others, so among replicas call the router's method
     * of this name instead, which also refuses the cards of the other live replicas.
     */
    public CompletableFuture<LeftCard.Result> endLeftCard(LeftCard card) {
        return engine.endLeftCard(Objects.requireNonNull(card, "card is null"));
    }

    /**
     * Returns a new inbox, which takes typed decisions to this engine and replies in these words. Each call of
     * {@code handler} has a daemon thread to itself, so it may block while an agent works, and calls may overlap. What it
     * throws is logged, with its message masked. A binding has a class that makes one and feeds it the platform's events.
     */
    public <M extends ChatMessage> Inbox<M> inbox(Wording wording, Consumer<? super M> handler) {
        return inbox(wording, handler, EngineInbox.threadForEachMessage());
    }

    /**
     * Returns a new inbox that calls {@code handler} on this executor. Typed decisions never use it, so they work while
     * all its threads wait for approvals. A message that it rejects is logged and dropped.
     */
    public <M extends ChatMessage> Inbox<M> inbox(Wording wording, Consumer<? super M> handler, Executor executor) {
        return new EngineInbox<>(engine, wording, handler, executor);
    }

    /**
     * Replies to a person's message with plain text, within the write budget and after the cards. The text is masked,
     * unless {@link Builder#maskReplies} has switched that off. If it is too long for one message, it goes in numbered
     * parts, in order, and a stop of the task drops those that are left. See also {@link Limits#REPLY_LENGTH}. A model may
     * answer with nothing, so null or a blank text posts nothing, and gives true at once.
     *
     * <p>A passing fault is retried for 10 minutes, and if the message has been recalled, the reply goes to the chat. The
     * future completes on the engine's executor, with false if some of the reply may not have been posted: that time ran
     * out, the platform refused it, the masker failed, 32 MB of replies wait already, the messenger cannot reply, or the
     * engine was closed. Each of those is logged, and counted in {@link Stats#abandonedReplies}. A stop that drops a part
     * also gives false.
     */
    public CompletableFuture<Boolean> reply(ChatMessage message, @Nullable String text) {
        return reply(message.chatId(), message.id(), text);
    }

    /**
     * Replies with rich text, as {@link #reply(ChatMessage, String)} does with plain text. A messenger that draws none gets
     * {@link RichText#plainText()}, and so does a platform that refuses the drawing.
     */
    public CompletableFuture<Boolean> reply(ChatMessage message, RichText text) {
        return engine.reply(message.chatId(), message.id(), Objects.requireNonNull(text, "text is null"));
    }

    /**
     * Does the same as {@link #reply(ChatMessage, String)}, for a message of which only the ids are at hand.
     *
     * @throws IllegalArgumentException if an id is blank
     */
    public CompletableFuture<Boolean> reply(String chat, String messageId, @Nullable String text) {
        return engine.reply(
                Limits.checkId(chat, "chat").strip(),
                Limits.checkId(messageId, "messageId"),
                Objects.requireNonNullElse(text, ""));
    }

    /**
     * Takes a click, and returns without waiting for or running any messenger, gateway, listener or chained code. A
     * stale, repeated or forged click is refused with a reason, and changes nothing.
     */
    public ClickResult click(Click click) {
        return engine.click(Objects.requireNonNull(click, "click is null"));
    }

    /**
     * Returns the {@link #instanceId} of the engine that made a click's ticket, if that is another. A router asks this
     * before it forwards a click, since {@link #click} would count and log a refusal.
     */
    public Optional<String> otherOwnerOf(Click click) {
        return engine.otherOwnerOf(Objects.requireNonNull(click, "click is null"));
    }

    /** Returns the masker that the engine was built with, for other text that must not show a secret. */
    public Masker masker() {
        return engine.masker();
    }

    /** Returns the random name that this engine's tickets carry, and that other engines give when they refuse one. */
    public String instanceId() {
        return engine.instanceId();
    }

    /** Returns the gauges and counts. It visits every run, so call it for metrics and not for each request. */
    public Stats stats() {
        return engine.stats();
    }

    /** Returns false once {@link #beginShutdown} or {@link #close} has been called. Any thread may call it. */
    public boolean isOpen() {
        return engine.isOpen();
    }

    /**
     * Cancels what is pending, ends every run and opens no more, without waiting. Replies still go out, so call this,
     * give your agents time to say what became of their work, and then call {@link #close}. A second call does nothing.
     */
    public void beginShutdown() {
        engine.beginShutdown();
    }

    /**
     * Does what {@link #beginShutdown} does, and waits up to {@link Timing#SHUTDOWN_WAIT} for the gateway to hear the
     * rejections, for the cards to lose their buttons, for replies, and for listeners to take their events. Then it stops
     * the threads that it started. An interrupt ends the wait early and is kept. Closing twice does nothing.
     */
    @Override
    public void close() {
        engine.close();
    }

    /** Sets up an engine. Not thread-safe. Each method refuses a bad value at once, by name. */
    public static final class Builder {
        private final Messenger messenger;
        private final List<ApprovalListener> listeners = new ArrayList<>();
        private final Map<Timing, Duration> timings = new EnumMap<>(Timing.class);
        private @Nullable Gateway gateway;
        private @Nullable Executor executor;
        private @Nullable Scheduler scheduler;
        private Masker masker = Masker.credentials();
        private boolean masksReplies = true;
        private boolean requestsExpire = true;
        private boolean reminds = true;
        private int maxOpenRuns = 100_000;
        private int maxPendingPerRun = 1_000;
        private int maxPendingText = 20_000_000;
        private int maxIdsPerRun = 100_000;

        private Builder(Messenger messenger) {
            this.messenger = Objects.requireNonNull(messenger, "messenger is null");
        }

        /** Sends resolutions to an agent that runs elsewhere. By default there is none, and a decision counts at once. */
        public Builder gateway(Gateway gateway) {
            this.gateway = Objects.requireNonNull(gateway, "gateway is null");
            return this;
        }

        /** Adds a listener for the audit trail. Each has its own queue. By default there is none. */
        public Builder listener(ApprovalListener listener) {
            listeners.add(Objects.requireNonNull(listener, "listener is null"));
            return this;
        }

        /** Sets how long people have to decide a request that has no timeout of its own. The default is 10 minutes. */
        public Builder timeout(Duration timeout) {
            return timing(Timing.REQUEST_TIMEOUT, timeout);
        }

        /** Lets requests without a timeout of their own wait until their run ends. */
        public Builder noTimeout() {
            requestsExpire = false;
            return this;
        }

        /** Switches reminders off. By default an unanswered request gets one, if the messenger can post it. */
        public Builder noReminders() {
            reminds = false;
            return this;
        }

        /** Replaces one default duration. It counts in whole milliseconds. */
        public Builder timing(Timing timing, Duration value) {
            timings.put(timing, Objects.requireNonNull(timing, "timing is null").check(value));
            requestsExpire |= timing == Timing.REQUEST_TIMEOUT;
            return this;
        }

        /**
         * Sets where the messenger, the gateway, listeners and chained code run; the engine never shuts it down. By
         * default they run on the engine's daemon threads, whose number grows while some are blocked. A task that the
         * executor rejects, hands back to its caller, or has not started after a second runs on the engine's own
         * threads. Only beside your own {@link #scheduler} may it run a task on the calling thread, as
         * {@code Runnable::run} does. That suits tests only, since a click then runs all of those itself.
         */
        public Builder executor(Executor executor) {
            this.executor = Objects.requireNonNull(executor, "executor is null");
            return this;
        }

        /** Sets the source of time. The default is the system's clock, with one daemon thread for timers. */
        public Builder scheduler(Scheduler scheduler) {
            this.scheduler = Objects.requireNonNull(scheduler, "scheduler is null");
            return this;
        }

        /** Sets what hides secrets on cards and in replies. The default is {@link Masker#credentials()}. */
        public Builder masker(Masker masker) {
            this.masker = Objects.requireNonNull(masker, "masker is null");
            return this;
        }

        /** Sets whether the masker also masks the bot's replies. The default is true. Cards are always masked. */
        public Builder maskReplies(boolean masksReplies) {
            this.masksReplies = masksReplies;
            return this;
        }

        /** Sets how many runs may be open at once. The default is 100,000. */
        public Builder maxOpenRuns(int limit) {
            maxOpenRuns = positive(limit, "maxOpenRuns");
            return this;
        }

        /** Sets how many requests of a run may be queued, shown or resolving. The default is 1,000. */
        public Builder maxPendingPerRun(int limit) {
            maxPendingPerRun = positive(limit, "maxPendingPerRun");
            return this;
        }

        /**
         * Sets how many characters the pending requests of all runs may have together. A request that does not fit
         * ends {@code NOT_ACCEPTED}. The default is 20,000,000, which takes at most 80 MB of heap.
         */
        public Builder maxPendingText(int limit) {
            maxPendingText = positive(limit, "maxPendingText");
            return this;
        }

        /** Sets how many request ids a run remembers; it accepts none after that. The default is 100,000. */
        public Builder maxIdsPerRun(int limit) {
            maxIdsPerRun = positive(limit, "maxIdsPerRun");
            return this;
        }

        /**
         * Returns a new engine. It starts threads only when it needs them.
         *
         * @throws IllegalArgumentException if the shortest backoff is longer than the longest
         */
        public Approvals build() {
            return new Approvals(new Engine(new EngineOptions(
                    messenger,
                    gateway,
                    listeners,
                    executor,
                    scheduler,
                    masker,
                    masksReplies,
                    timings,
                    requestsExpire,
                    reminds,
                    maxOpenRuns,
                    maxPendingPerRun,
                    maxPendingText,
                    maxIdsPerRun)));
        }

        private static int positive(int limit, String name) {
            if (limit < 1) {
                throw new IllegalArgumentException(name + " must be at least 1, but is " + limit);
            }
            return limit;
        }
    }
}
