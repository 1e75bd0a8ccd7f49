package io.github.approvalfsm.testkit.time;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The bots that a test has started. Letting them get as far as they can keeps them from racing with virtual time. */
public final class Bots {
    // One bot may wake another that the same pass has already seen at rest.
    private static final int CALM_PASSES = 2;

    private final SerialExecutor executor;
    private final Supplier<Duration> patience;
    private final List<RunningBot<?>> all = new CopyOnWriteArrayList<>();
    private final Map<Thread, ThreadWatch> watches = new ConcurrentHashMap<>();

    /** Those that outlasted the patience, as one that spins or reads a socket does. They are not waited for again. */
    private final Set<Thread> restless = ConcurrentHashMap.newKeySet();

    Bots(SerialExecutor executor, Supplier<Duration> patience) {
        this.executor = executor;
        this.patience = patience;
    }

    public void add(RunningBot<?> bot) {
        all.add(bot);
    }

    public List<RunningBot<?>> all() {
        return all;
    }

    public List<Thread> running() {
        return all.stream().filter(bot -> !bot.isDone()).map(RunningBot::thread).toList();
    }

    /** Returns when every task and every bot has ended or blocked. A task or a bot waits only for the tasks. */
    public void comeToRest() {
        executor.drain();
        if (executor.isCallersTurn() || watched().contains(Thread.currentThread())) {
            return;
        }
        watches.values().forEach(ThreadWatch::doubt);
        long looksLeft = patience.get().toMillis();
        for (int calm = 0; calm < CALM_PASSES; ) {
            List<Thread> moving = watched().stream()
                    .filter(bot -> isMoving(bot, watches.computeIfAbsent(bot, unused -> new ThreadWatch())))
                    .toList();
            if (moving.isEmpty()) {
                calm++;
            } else if (looksLeft-- > 0) {
                calm = 0;
                LockSupport.parkNanos(ThreadWatch.NANOS_BETWEEN_LOOKS);
            } else {
                restless.addAll(moving);
                return;
            }
            executor.drain();
        }
    }

    /** A task that has blocked, such as code chained to an outcome, is woken as a bot is. */
    private List<Thread> watched() {
        return Stream.concat(running().stream(), executor.leftBehind().stream()).toList();
    }

    private boolean isMoving(Thread bot, ThreadWatch watch) {
        if (ThreadWatch.waitsForAFuture(bot)) {
            restless.remove(bot);
            watch.reset();
            return false;
        }
        if (executor.isAwaitedBy(bot)) {
            watch.reset();
        }
        return !restless.contains(bot) && !watch.hasBlocked(bot);
    }
}
