package io.github.approvalfsm.testkit.time;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks one at a time and in order, and makes the caller wait for them, so a test reads as if it had one thread.
 * The tasks run on another thread all the same: one that blocks is left behind there, and the rest go on without it.
 */
public final class SerialExecutor implements Executor {
    private static final int MOST_TASKS_IN_A_ROW = 1_000_000;

    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "approval-kit-executor");
        thread.setDaemon(true);
        return thread;
    });
    private final Consumer<Throwable> onFailure;
    private final Deque<Runnable> queue = new ArrayDeque<>();
    private final Set<Thread> awaiting = ConcurrentHashMap.newKeySet();
    private final List<Thread> leftBehind = new ArrayList<>();
    private @Nullable Turn current;

    SerialExecutor(Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
    }

    @Override
    public void execute(Runnable task) {
        synchronized (this) {
            if (threads.isShutdown()) {
                throw new RejectedExecutionException("the test that this engine belongs to has ended");
            }
            queue.add(task);
            if (callersTurn() != null) {
                return;
            }
        }
        drain();
    }

    /** Returns when every task has ended or blocked. Called from a task, it runs the others in place. */
    public void drain() {
        Turn own = callersTurn();
        if (own != null) {
            own.runTasks(false);
            return;
        }
        awaiting.add(Thread.currentThread());
        try {
            supervise();
        } finally {
            awaiting.remove(Thread.currentThread());
        }
    }

    boolean isCallersTurn() {
        return callersTurn() != null;
    }

    /** Returns whether {@code thread} waits for tasks, and so will go on by itself. */
    boolean isAwaitedBy(Thread thread) {
        return awaiting.contains(thread);
    }

    /** Returns the threads of the tasks that blocked and have yet to end. */
    synchronized List<Thread> leftBehind() {
        return List.copyOf(leftBehind);
    }

    /** Interrupts the tasks that still block. */
    public synchronized void shutDown() {
        queue.clear();
        threads.shutdownNow();
    }

    private synchronized @Nullable Turn callersTurn() {
        return current != null && Thread.currentThread().equals(current.thread) ? current : null;
    }

    private synchronized void supervise() {
        boolean interrupted = false;
        while (current != null || !queue.isEmpty()) {
            if (current == null) {
                Turn turn = new Turn();
                current = turn;
                threads.execute(() -> turn.runTasks(true));
            }
            try {
                wait(1);
            } catch (InterruptedException e) {
                interrupted = true;
            }
            if (current != null && current.isBlocked()) {
                current.lost = true;
                leftBehind.add(Objects.requireNonNull(current.thread));
                current = null;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** One thread's right to run the queue. Its fields are guarded by the executor. */
    private final class Turn {
        @Nullable
        Thread thread;

        boolean lost;
        private int tasks;
        private final ThreadWatch watch = new ThreadWatch();

        void runTasks(boolean outermost) {
            for (Runnable task = next(outermost); task != null; task = next(outermost)) {
                try {
                    task.run();
                } catch (RuntimeException | Error e) {
                    onFailure.accept(e);
                }
            }
        }

        private @Nullable Runnable next(boolean outermost) {
            synchronized (SerialExecutor.this) {
                if (lost) {
                    if (outermost) {
                        leftBehind.remove(Thread.currentThread());
                    }
                    return null;
                }
                thread = Thread.currentThread();
                if (!queue.isEmpty()) {
                    // A task that polls in one of the kit's waits comes here too, but does not get on.
                    watch.reset();
                }
                if (++tasks == MOST_TASKS_IN_A_ROW) {
                    queue.clear();
                    onFailure.accept(new AssertionError("tasks start each other without end"));
                }
                if (queue.isEmpty() && outermost) {
                    current = null;
                    SerialExecutor.this.notifyAll();
                }
                return queue.poll();
            }
        }

        boolean isBlocked() {
            return thread != null && watch.hasBlocked(thread);
        }
    }
}
