package io.github.approvalfsm.testkit.time;

import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.Scheduler.Purpose;
import io.github.approvalfsm.testkit.time.VirtualClock.Alarm;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** Every way of moving virtual time, and of waiting for real threads. */
public final class Waits {
    public static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(2);
    private static final int PATIENCE_WHILE_BUSY = 5;
    private static final int MOST_ALARMS = 200_000;

    // Far below the give-up time, so that a failure which lasts is still being retried when the wait returns.
    private static final Duration BACKOFF_PER_WAIT = Duration.ofSeconds(30);
    private static final Duration BACKOFF_PER_WAIT_IN_OUTAGE = Timing.LONGEST_BACKOFF.byDefault();

    private final TestContext context;
    private final Supplier<Duration> patience;

    public Waits(TestContext context, Supplier<Duration> patience) {
        this.context = context;
        this.patience = patience;
    }

    public void settle() {
        var unused = new Walk().until(Optional::empty);
    }

    public void advance(Duration duration) {
        context.bots.comeToRest();
        long end = Math.addExact(context.clock.nanos(), duration.toNanos());
        Walk walk = new Walk();
        while (!context.clock.reach(end)) {
            context.clock.next().filter(alarm -> alarm.due() <= end).ifPresent(walk::ring);
            context.bots.comeToRest();
        }
    }

    public void awaitUntil(String what, BooleanSupplier condition) {
        var unused = await(what, () -> Optional.of(true).filter(yes -> condition.getAsBoolean()));
    }

    public <T> T await(String what, Supplier<Optional<T>> probe) {
        Walk walk = new Walk();
        AtomicReference<Optional<T>> found = new AtomicReference<>(Optional.empty());
        BooleanSupplier look = () -> {
            Optional<T> seen = walk.until(probe).or(() -> afterBotFailure(probe));
            found.set(seen);
            return seen.isPresent();
        };
        if (!inRealTime(look, this::isBusy)) {
            throw context.failure("Waited in vain for " + what + ". " + whyTimeStands());
        }
        return Objects.requireNonNull(found.get()).orElseThrow();
    }

    /** What closing an engine does: passes anything within {@code limit}, but lets a real call answer first. */
    public void awaitClosing(CompletableFuture<?> done, Duration limit, boolean waitForRealCalls) {
        context.executor.drain();
        long end = context.clock.nanos() + limit.toNanos();
        Walk walk = new Walk();
        boolean patient = waitForRealCalls;
        while (!done.isDone()) {
            if (patient && isRealCallOut()) {
                patient = inRealTime(() -> done.isDone() || !isRealCallOut(), () -> false);
            } else if (context.clock.reach(end)) {
                return;
            } else {
                context.clock.next().filter(alarm -> alarm.due() <= end).ifPresent(walk::ring);
            }
        }
    }

    /** Returns whether {@code condition} came true in time. There is more time if the kit knows of work going on. */
    public boolean inRealTime(BooleanSupplier condition, BooleanSupplier busy) {
        // Work that ends just before a round does may have handed over to another thread, so it earns a round too.
        AtomicBoolean sawWork = new AtomicBoolean(true);
        BooleanSupplier look = () -> {
            if (busy.getAsBoolean()) {
                sawWork.set(true);
            }
            return condition.getAsBoolean();
        };
        for (int round = 0; round < PATIENCE_WHILE_BUSY && sawWork.getAndSet(false); round++) {
            if (condition.getAsBoolean() || poll(look)) {
                return true;
            }
        }
        return condition.getAsBoolean();
    }

    private boolean poll(BooleanSupplier condition) {
        try {
            Awaitility.await()
                    .pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .ignoreNoExceptions()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(1))
                    .atMost(patience.get())
                    .until(condition::getAsBoolean);
            return true;
        } catch (ConditionTimeoutException e) {
            return false;
        }
    }

    /** A bot that has crashed is most likely why nothing comes, unless its last act was the awaited one. */
    private <T> Optional<T> afterBotFailure(Supplier<Optional<T>> probe) {
        if (context.bots.all().stream().noneMatch(RunningBot::hasUnseenFailure)) {
            return Optional.empty();
        }
        Optional<T> seen = new Walk().until(probe);
        if (seen.isEmpty()) {
            context.bots.all().forEach(RunningBot::reportUnseenFailure);
            context.throwReported();
        }
        return seen;
    }

    private boolean isBusy() {
        return !context.executor.leftBehind().isEmpty() || isRealCallOut() || !botsOnlyWaitForOutcomes();
    }

    /** Which future a bot waits for cannot be seen, so each one needs an active request to account for it. */
    private boolean botsOnlyWaitForOutcomes() {
        List<Thread> bots = context.bots.running();
        return bots.size() <= context.audit.activeRequests() && bots.stream().allMatch(ThreadWatch::waitsForAFuture);
    }

    private boolean isRealCallOut() {
        return context.heldCalls.get() + context.runningHooks.get() == 0
                && context.clock
                        .next()
                        .filter(alarm -> alarm.purpose() == Purpose.TIMEOUT)
                        .isPresent();
    }

    private String whyTimeStands() {
        return context.clock
                .next()
                .map(alarm -> "Next, in " + Timeline.seconds(alarm.due() - context.clock.nanos()) + ", comes "
                        + switch (alarm.purpose()) {
                            case PAUSE -> "the end of a pause.";
                            case RETRY ->
                                "one more retry of a call that keeps failing. End the outage, or use advance.";
                            case TIMEOUT -> "the timeout of a call that has not answered. Release it, or use advance.";
                            case EXPIRY -> "an expiry, a reminder or an escalation, which only advance passes.";
                        })
                .orElse("Nothing is scheduled.");
    }

    /** One wait's way through virtual time. */
    private final class Walk {
        private long backoffPassed;
        private int alarmsRung;

        <T> Optional<T> until(Supplier<Optional<T>> probe) {
            while (true) {
                context.bots.comeToRest();
                context.throwReported();
                Optional<T> found = probe.get();
                if (found.isPresent()) {
                    // The probe may have seen the work of another thread, whose tasks are still running.
                    context.executor.drain();
                    return found;
                }
                Optional<Alarm> next = context.clock.next().filter(this::mayPass);
                if (next.isEmpty()) {
                    return found;
                }
                ring(next.get());
            }
        }

        void ring(Alarm alarm) {
            if (++alarmsRung > MOST_ALARMS) {
                throw context.failure("The engine did not come to rest in " + MOST_ALARMS + " steps.");
            }
            // As a task, so that two threads which both move time cannot overtake each other's alarms.
            context.executor.execute(() -> {
                if (context.clock.reach(alarm)) {
                    alarm.task().run();
                }
            });
            context.executor.drain();
        }

        private boolean mayPass(Alarm alarm) {
            long jump = alarm.due() - context.clock.nanos();
            return jump <= 0 || alarm.purpose() == Purpose.PAUSE || (alarm.purpose() == Purpose.RETRY && afford(jump));
        }

        private boolean afford(long backoff) {
            if (context.freeRetries.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                return true;
            }
            Duration budget = context.outages.get() > 0 ? BACKOFF_PER_WAIT_IN_OUTAGE : BACKOFF_PER_WAIT;
            if (backoffPassed + backoff > budget.toNanos()) {
                return false;
            }
            backoffPassed += backoff;
            return true;
        }
    }
}
