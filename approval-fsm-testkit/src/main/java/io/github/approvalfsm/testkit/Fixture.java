package io.github.approvalfsm.testkit;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.testkit.fake.ChatPlatform;
import io.github.approvalfsm.testkit.time.RunningBot;
import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Waits;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything that belongs to one test, from its first use of the kit to its teardown. */
final class Fixture implements Scheduler {
    /** Carries what a handler throws past the inbox, which would only log it, so that it fails the test. */
    private static final ThreadLocal<Runnable> RETHROW = ThreadLocal.withInitial(() -> () -> {});

    final TestContext context;
    final ChatPlatform platform;
    final Waits waits;
    final FakeMessenger messenger;
    final FakeGateway gateway;
    final List<Approvals> engines = new CopyOnWriteArrayList<>();
    volatile @Nullable Function<Click, ClickResult> clickRoute;
    volatile Consumer<ChatMessage> messageHandler = message -> {};
    volatile @Nullable Consumer<ChatMessage> messageRoute;
    private final Supplier<Approvals> engine;
    private volatile boolean tearingDown;

    Fixture(Supplier<Duration> patience, Supplier<Approvals> engine) {
        this.engine = engine;
        context = new TestContext(patience);
        platform = new ChatPlatform(context, this::click, message -> inbox().accept(message));
        waits = new Waits(context, patience);
        messenger = new FakeMessenger(context, waits, platform);
        gateway = new FakeGateway(context, waits);
    }

    @Override
    public Instant now() {
        return context.clock.now();
    }

    @Override
    public long nanoTime() {
        return context.clock.nanos();
    }

    @Override
    public Timer schedule(Duration delay, Purpose purpose, Runnable task) {
        return context.clock.set(delay, purpose, task);
    }

    @Override
    public long jitterSeed() {
        return 1;
    }

    @Override
    public void await(CompletableFuture<?> done, Duration limit) {
        waits.awaitClosing(done, limit, !tearingDown);
    }

    /** Returns a complaint only if it outlasts the patience, since another thread may be about to end its cause. */
    Optional<String> lasting(Supplier<Optional<String>> complaint) {
        return waits.inRealTime(() -> complaint.get().isEmpty(), () -> false) ? Optional.empty() : complaint.get();
    }

    /** Describes the runs that are open, if any are. */
    Optional<String> openRuns() {
        context.executor.drain();
        List<String> keys = context.audit.openRunKeys();
        // Only its engine knows of a run that has asked nothing.
        int counted =
                engines.stream().mapToInt(engine -> engine.stats().openRuns()).sum();
        int open = Math.max(counted, keys.size());
        return open == 0 ? Optional.empty() : Optional.of(open + " still open" + (keys.isEmpty() ? "" : ": " + keys));
    }

    void tearDown() {
        tearingDown = true;
        List<AssertionError> failures = new ArrayList<>();
        try {
            List<String> unmet = new ArrayList<>(messenger.heal());
            unmet.addAll(gateway.heal());
            if (!unmet.isEmpty()) {
                failures.add(context.failure("No call met " + String.join(", ", unmet) + "."));
            }
            engines.forEach(Approvals::close);
            endBots(failures);
            lasting(this::findLeak).ifPresent(leak -> failures.add(context.failure(leak)));
        } finally {
            context.executor.shutDown();
        }
        failures.addAll(0, context.takeReported());
        TestContext.throwAll(failures);
    }

    private void endBots(List<AssertionError> failures) {
        var unused = waits.inRealTime(
                () -> context.runningHooks.get() == 0 && context.bots.running().isEmpty(), () -> true);
        for (RunningBot<?> bot : context.bots.all()) {
            bot.reportUnseenFailure();
            if (!bot.isDone()) {
                failures.add(bot.stillRunning());
                bot.interrupt();
            }
        }
    }

    private Optional<String> findLeak() {
        if (engines.stream().map(Approvals::stats).anyMatch(stats -> stats.openRuns() + stats.closingRuns() > 0)) {
            return Optional.of("A run leaked: its engine still holds it after being closed.");
        }
        return openRuns()
                .map(open -> "A run leaked from an engine that the kit did not build and cannot close; " + open);
    }

    private synchronized Consumer<ChatMessage> inbox() {
        Consumer<ChatMessage> route = messageRoute;
        if (route == null) {
            route = engine.get().inbox(Wording.standard(), this::passOn, this::startHandler);
            messageRoute = route;
        }
        return route;
    }

    /** The handler runs as a started bot, so that it may block. */
    private void startHandler(Runnable call) {
        new RunningBot<>(context, waits, Executors.callable(() -> {
                    call.run();
                    RETHROW.get().run();
                }))
                .start();
    }

    private void passOn(ChatMessage message) {
        platform.typing().passedOn(message);
        try {
            messageHandler.accept(message);
        } catch (RuntimeException e) {
            RETHROW.set(() -> {
                throw e;
            });
        } catch (Error e) {
            RETHROW.set(() -> {
                throw e;
            });
        }
    }

    private ClickResult click(Click click) {
        Function<Click, ClickResult> route = clickRoute;
        if (route != null) {
            return route.apply(click);
        }
        // Asking an engine costs it a refused click, so the ticket's maker is found without one.
        return engines.stream()
                .filter(engine -> click.ticket().orElse("").contains(engine.instanceId()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "the kit did not build the engine that made this card; call routeClicksTo(approvals::click)"))
                .click(click);
    }
}
