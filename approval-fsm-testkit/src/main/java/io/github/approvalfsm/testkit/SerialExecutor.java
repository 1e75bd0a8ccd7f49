package io.github.approvalfsm.testkit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks one at a time and in order, and makes the caller wait for them, so a test reads as if it had one thread.
 * The tasks run on another thread all the same: one that blocks is left behind there, and the rest go on without it.
 */
final class SerialExecutor implements Executor {
    // A task is looked at about once a millisecond. Counting looks, not time, keeps a paused JVM from seeming stuck.
    private static final int LOOKS_WHILE_WAITING = 5;
    private static final int LOOKS_AT_A_LOCK = 250;
    private static final int LOOKS_WHILE_RUNNING = 10_000;
    private static final long NANOS_BETWEEN_LOOKS = 1_000_000;
    private static final int MOST_TASKS_IN_A_ROW = 1_000_000;

    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "approval-kit-executor");
        thread.setDaemon(true);
        return thread;
    });
    private final Consumer<Throwable> onFailure;
    private final Deque<Runnable> queue = new ArrayDeque<>();
    private @Nullable Turn current;
    private int leftBehind;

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
    void drain() {
        Turn own = callersTurn();
        if (own != null) {
            own.runTasks(false);
        } else {
            supervise();
        }
    }

    synchronized boolean hasBlockedTask() {
        return leftBehind > 0;
    }

    /** Interrupts the tasks that still block. */
    synchronized void shutDown() {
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
                current = null;
                leftBehind++;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** How many looks in a row it takes to call a thread blocked. A lock is most often free again in a moment. */
    private static int looksAllowed(Thread thread) {
        return switch (thread.getState()) {
            case BLOCKED -> LOOKS_AT_A_LOCK;
            case WAITING, TIMED_WAITING ->
                isLock(LockSupport.getBlocker(thread)) ? LOOKS_AT_A_LOCK : LOOKS_WHILE_WAITING;
            default -> LOOKS_WHILE_RUNNING;
        };
    }

    private static boolean isLock(@Nullable Object blocker) {
        Class<?> owner = blocker == null ? null : blocker.getClass().getEnclosingClass();
        return owner != null && (Lock.class.isAssignableFrom(owner) || ReadWriteLock.class.isAssignableFrom(owner));
    }

    /** One thread's right to run the queue. Its fields are guarded by the executor. */
    private final class Turn {
        @Nullable
        Thread thread;

        boolean lost;
        private int tasks;
        private int looks;
        private int allowed;
        private long lastLook = System.nanoTime();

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
                    leftBehind -= outermost ? 1 : 0;
                    return null;
                }
                thread = Thread.currentThread();
                looks = 0;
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
            if (thread == null || System.nanoTime() - lastLook < NANOS_BETWEEN_LOOKS) {
                return false;
            }
            lastLook = System.nanoTime();
            int nowAllowed = looksAllowed(thread);
            looks = nowAllowed == allowed ? looks + 1 : 1;
            allowed = nowAllowed;
            return looks >= allowed;
        }
    }
}
