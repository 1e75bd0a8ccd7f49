package io.github.approvalfsm.engine;

import io.github.approvalfsm.spi.Scheduler;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The host's executor, made safe to rely on. A task may carry an outcome, so one that the executor refuses, drops or
 * leaves waiting runs on the engine's own threads instead.
 *
 * <p>A test's direct executor may run tasks on the calling thread. A pool must not, though a full one may try, because
 * the caller may be a click. Behind a wrapper the two behave alike, so on real time only an executor that holds nothing,
 * such as {@code Runnable::run}, may be direct. Any executor counts as a pool once it has run a task on another thread.
 */
final class HostExecutor implements Executor {
    /** Nothing tells a dropped task from one that waits its turn, except time. */
    static final Duration START_WAIT = Duration.ofSeconds(1);

    private static final int MOST_UNDELIVERED = 100_000;

    private final Executor host;
    private final Executor fallback;
    private final Scheduler scheduler;
    private final boolean runsOnRealTime;
    private final boolean mayBeDirect;
    private final Set<Task> unstarted = Collections.synchronizedSet(new LinkedHashSet<>());
    private final DaemonThreads courierThreads = new DaemonThreads("courier");

    /**
     * Carries tasks to a pool, so that one which blocks its caller holds up neither a click nor the timers. A task that
     * the courier discards is one more that does not start in time.
     */
    private final ThreadPoolExecutor courier = new ThreadPoolExecutor(
            0,
            1,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MOST_UNDELIVERED),
            courierThreads,
            new ThreadPoolExecutor.DiscardPolicy());

    private volatile boolean isPool;

    HostExecutor(Executor host, Executor fallback, Scheduler scheduler, boolean runsOnRealTime) {
        this.host = host;
        this.fallback = fallback;
        this.scheduler = scheduler;
        this.runsOnRealTime = runsOnRealTime;
        isPool = host instanceof ThreadPoolExecutor;
        mayBeDirect = !runsOnRealTime || holdsNothing(host);
    }

    private static boolean holdsNothing(Executor executor) {
        return Stream.<Class<?>>iterate(
                        executor.getClass(), type -> type != Object.class && type != Enum.class, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .allMatch(field -> Modifier.isStatic(field.getModifiers()));
    }

    @Override
    public void execute(Runnable work) {
        Task task = new Task(work);
        if (courier.isShutdown()) {
            // No timer would look after it any more.
            task.takeBack();
        } else if (isPool && runsOnRealTime) {
            task.watch();
            courier.execute(task::handOver);
        } else {
            task.handOver();
            task.watch();
        }
    }

    /** Returns a future that completes when the tasks that wait now have started. */
    CompletableFuture<Void> allStarted() {
        return CompletableFuture.allOf(
                List.copyOf(unstarted).stream().map(task -> task.started).toArray(CompletableFuture<?>[]::new));
    }

    void close() {
        courier.shutdownNow();
        List.copyOf(unstarted).forEach(Task::takeBack);
        courierThreads.awaitExit();
    }

    private final class Task {
        private final CompletableFuture<Boolean> started = new CompletableFuture<>();
        private final Runnable work;

        /** The thread that is inside the host's {@code execute} with this task, while one is. */
        private volatile @Nullable Thread caller;

        Task(Runnable work) {
            this.work = work;
        }

        void handOver() {
            Thread self = Thread.currentThread();
            caller = self;
            try {
                host.execute(() -> runForHost(self));
            } catch (Throwable refused) {
                takeBack();
            }
            caller = null;
        }

        private void runForHost(Thread handedOverBy) {
            if (!Thread.currentThread().equals(handedOverBy)) {
                isPool = true;
            }
            if ((isPool || !mayBeDirect) && Thread.currentThread().equals(caller)) {
                takeBack();
            } else {
                runOnce();
            }
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Neither step can fail.
        void watch() {
            if (!started.isDone()) {
                unstarted.add(this);
                Scheduler.Timer timer = scheduler.schedule(START_WAIT, Scheduler.Purpose.PAUSE, this::takeBack);
                started.thenRun(() -> {
                    timer.cancel();
                    unstarted.remove(this);
                });
            }
        }

        void takeBack() {
            if (!started.isDone()) {
                fallback.execute(this::runOnce);
            }
        }

        private void runOnce() {
            if (started.complete(true)) {
                work.run();
            }
        }
    }
}
