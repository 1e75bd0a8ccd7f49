package io.github.approvalfsm.testkit;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.testkit.fake.ChatPlatform;
import io.github.approvalfsm.testkit.time.RunningBot;
import io.github.approvalfsm.testkit.time.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An engine on virtual time, with fakes, for any test framework or none. Close it after the test. With JUnit Jupiter,
 * {@link ApprovalKit} does that.
 *
 * <p>A call of the engine returns when the work that it set off has ended or blocked, so a test reads from top to
 * bottom. Time stands still until the test moves it. No wait is endless: it fails with a timeline of what did happen.
 * Any thread may call any method, and so may a hook.
 */
public sealed class ApprovalHarness implements AutoCloseable permits ApprovalKit {
    private final Object lock = new Object();
    private volatile Settings settings = new Settings(false, builder -> {}, Waits.DEFAULT_PATIENCE);
    private @Nullable Fixture fixture;
    private @Nullable Approvals approvals;

    record Settings(boolean gateway, Consumer<Approvals.Builder> engine, Duration patience) {}

    ApprovalHarness() {}

    /** Returns a harness whose engine has every default and no gateway. */
    public static ApprovalHarness create() {
        return new ApprovalHarness();
    }

    /** Gives the engine the {@link #gateway() fake gateway}. Call it before the engine is first used. */
    public ApprovalHarness withGateway() {
        changeEngine(old -> new Settings(true, old.engine(), old.patience()));
        return this;
    }

    /** Adds a step that sets the engine's gateway, listeners, timings or limits. Call it before the engine is first used. */
    public ApprovalHarness withEngine(Consumer<Approvals.Builder> step) {
        Objects.requireNonNull(step, "step is null");
        changeEngine(old -> new Settings(old.gateway(), old.engine().andThen(step), old.patience()));
        return this;
    }

    /**
     * Sets how long, in real time, a wait gives other threads before it fails; 2 s by default. It gives up to five
     * times as long while a blocked task or a call of the bot's own gateway has yet to end, or a started bot does
     * anything but wait for an outcome.
     */
    public ApprovalHarness withPatience(Duration patience) {
        if (Objects.requireNonNull(patience, "patience is null").compareTo(Duration.ofMillis(1)) < 0) {
            throw new IllegalArgumentException("patience is under 1 ms");
        }
        synchronized (lock) {
            settings = new Settings(settings.gateway(), settings.engine(), patience);
        }
        return this;
    }

    /** Returns the test's engine, which is built at the first call. */
    public Approvals approvals() {
        synchronized (lock) {
            if (approvals == null) {
                approvals = newEngine();
            }
            return approvals;
        }
    }

    /** Builds one more engine with the same settings, fakes and time, as a replica or a restart would be. */
    public Approvals newEngine() {
        Approvals.Builder builder = wire(Approvals.builder(messenger()));
        if (settings.gateway()) {
            builder.gateway(gateway());
        }
        settings.engine().accept(builder);
        Approvals engine = builder.build();
        fixture().engines.add(engine);
        return engine;
    }

    /**
     * Puts a builder that the bot owns on the kit's time, executor and audit trail, and returns it. The test must close
     * that engine or its runs, and must {@link #routeClicksTo route clicks} to it.
     */
    public Approvals.Builder wire(Approvals.Builder builder) {
        return builder.executor(executor()).scheduler(scheduler()).listener(fixture().context.audit);
    }

    /** Sends the clicks of every {@link SeenCard} to {@code handler}. By default each goes to the engine that made it. */
    public void routeClicksTo(Function<Click, ClickResult> handler) {
        fixture().clickRoute = Objects.requireNonNull(handler, "handler is null");
    }

    /**
     * Sets the bot's own code for typed messages that are no decision. Each call runs as a {@link #start started} bot, so
     * it may block. By default such messages are only {@linkplain SaidMessage#reachedBot noted}.
     */
    public void onMessage(Consumer<ChatMessage> handler) {
        fixture().messageHandler = Objects.requireNonNull(handler, "handler is null");
    }

    /** Sends what people type to {@code inbox} from now on. By default it goes to an inbox of the test's engine. */
    public void routeMessagesTo(Consumer<ChatMessage> inbox) {
        fixture().messageRoute = Objects.requireNonNull(inbox, "inbox is null");
    }

    /** Delivers a message that {@link FakeChat#say} cannot make, such as a late one, a copy or an outsider's. */
    public SaidMessage deliver(ChatMessage message) {
        ChatPlatform platform = fixture().platform;
        return new SaidMessage(platform, platform.typing().deliver(Objects.requireNonNull(message, "message is null")));
    }

    /** Returns the fake platform, as the engine sees it. */
    public FakeMessenger messenger() {
        return fixture().messenger;
    }

    /** Returns one of the fake platform's chats, as people see it. */
    public FakeChat chat(String chat) {
        Fixture test = fixture();
        return new FakeChat(chat, test.platform, test.waits, test.context.audit);
    }

    /**
     * Returns the fake gateway.
     *
     * @throws IllegalStateException without {@link #withGateway}
     */
    public FakeGateway gateway() {
        if (!settings.gateway()) {
            throw new IllegalStateException("the engine has no fake gateway; call withGateway() on the kit first");
        }
        return fixture().gateway;
    }

    /** Returns the virtual time. It starts at the same instant, with the same jitter, in every test. */
    public Scheduler scheduler() {
        return fixture();
    }

    /** Returns the executor that runs the engine's work in order. */
    public Executor executor() {
        return fixture().context.executor;
    }

    /** Returns the audit events so far, of every engine. */
    public List<AuditEvent> events() {
        return fixture().context.audit.events();
    }

    /** Returns the audit events so far of one type. */
    public <E extends AuditEvent> List<E> events(Class<E> type) {
        return events().stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Returns the new cards and reminders that have mentioned this user, in any chat, in order. */
    public List<Notification> notificationsOf(String user) {
        Objects.requireNonNull(user, "user is null");
        return fixture().platform.notifications().stream()
                .filter(notification -> notification.mentions().contains(user))
                .toList();
    }

    /** Returns what has happened so far, as failures print it. The wording may change. */
    public String timeline() {
        return fixture().context.timeline.render();
    }

    /**
     * Moves virtual time through pauses, backoff and repaints, but never into an expiry, a reminder, an escalation or
     * the timeout of a call. It passes at most 10 s of backoff while a fake is down, and 30 s for any other failure that
     * lasts. It waits for {@link #start started} bots to end or block, but for no other thread; the {@code await}
     * methods do.
     */
    public void settle() {
        fixture().waits.settle();
    }

    /** Moves virtual time by exactly {@code duration}, through expiries, reminders and timeouts too. */
    public void advance(Duration duration) {
        Fixture test = fixture();
        test.waits.advance(checkNotNegative(duration, "duration"));
        test.context.throwReported();
    }

    /**
     * Moves virtual time as {@link #settle} does, but only until {@code future} is done, and returns its result. Its
     * failure is thrown here, a checked exception inside a {@link CompletionException}.
     */
    public <T> T await(Future<T> future) {
        awaitUntil("the future to complete", Objects.requireNonNull(future, "future is null")::isDone);
        return RunningBot.resultOf(future);
    }

    /** Waits in the same way until {@code condition} holds. A failure quotes {@code what}. */
    public void awaitUntil(String what, BooleanSupplier condition) {
        fixture().waits.awaitUntil(what, Objects.requireNonNull(condition, "condition is null"));
    }

    /** Waits in the same way until there is an audit event of this type, and returns the first. */
    public <E extends AuditEvent> E awaitEvent(Class<E> type) {
        return fixture()
                .waits
                .await(
                        "the event " + type.getSimpleName(),
                        () -> events(type).stream().findFirst());
    }

    /**
     * Runs a bot on a thread of its own, and returns when it has ended or blocked. A click on a {@link SeenCard} and
     * each step of virtual time wait for it in the same way. A bot with no result returns null.
     */
    public <T> BotThread<T> start(Callable<T> bot) {
        Fixture test = fixture();
        RunningBot<T> thread = new RunningBot<>(test.context, test.waits, Objects.requireNonNull(bot, "bot is null"));
        thread.start();
        return new BotThread<>(thread);
    }

    /** Starts assertions on an outcome, whose failures print the timeline. */
    public OutcomeAssert assertThat(Outcome outcome) {
        return new OutcomeAssert(outcome, fixture().context.timeline);
    }

    /** Starts assertions on a card, whose failures print the timeline. */
    public CardAssert assertThat(SeenCard card) {
        return new CardAssert(card, fixture().context.timeline);
    }

    /** Starts assertions on a run, whose failures print the timeline. */
    public RunAssert assertThat(ApprovalRun run) {
        return new RunAssert(run, fixture().context.timeline);
    }

    /** Starts assertions on the answer to a click, whose failures print the timeline. */
    public ClickAssert assertThat(ClickResult result) {
        return new ClickAssert(result, fixture().context.timeline);
    }

    /** Fails unless the bot has closed every run that it opened. */
    public void assertNoOpenRuns() {
        Fixture test = fixture();
        Optional<String> open = test.lasting(test::openRuns);
        if (open.isPresent()) {
            throw test.context.failure("Expected every run to be closed, but found " + open.get());
        }
    }

    /**
     * Releases barriers, ends faults and closes the kit's engines. The next use starts afresh.
     *
     * @throws AssertionError if a hook or a bot failed unseen, no call met a barrier, a scripted fault or a hook
     *     for one update, or a bot's thread or a run is left even now
     */
    @Override
    public void close() {
        Fixture test;
        synchronized (lock) {
            test = fixture;
        }
        try {
            if (test != null) {
                test.tearDown();
            }
        } finally {
            synchronized (lock) {
                fixture = null;
                approvals = null;
            }
        }
    }

    Settings settings() {
        return settings;
    }

    void restore(Settings saved) {
        settings = saved;
    }

    static Duration checkNotNegative(Duration duration, String name) {
        if (Objects.requireNonNull(duration, () -> name + " is null").isNegative()) {
            throw new IllegalArgumentException(name + " is negative");
        }
        return duration;
    }

    private void changeEngine(UnaryOperator<Settings> change) {
        synchronized (lock) {
            if (approvals != null) {
                throw new IllegalStateException("the engine is built already; set it up before the first approvals()");
            }
            settings = change.apply(settings);
        }
    }

    private Fixture fixture() {
        synchronized (lock) {
            if (fixture == null) {
                fixture = new Fixture(() -> settings.patience(), this::approvals);
            }
            return fixture;
        }
    }
}
