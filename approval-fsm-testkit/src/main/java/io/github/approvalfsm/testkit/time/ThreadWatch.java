package io.github.approvalfsm.testkit.time;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool.ManagedBlocker;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import org.jspecify.annotations.Nullable;

/** Tells from outside whether a thread has blocked. Counting looks, not time, keeps a paused JVM from seeming stuck. */
final class ThreadWatch {
    static final long NANOS_BETWEEN_LOOKS = 1_000_000;
    private static final int LOOKS_WHILE_WAITING = 5;
    private static final int LOOKS_AT_A_LOCK = 250;
    private static final int LOOKS_WHILE_RUNNING = 10_000;

    private int looks;
    private int allowed;
    private long lastLook = System.nanoTime();

    /** Returns whether the thread waits for a {@link CompletableFuture} that is not done, as that of {@code ask}. */
    static boolean waitsForAFuture(Thread thread) {
        Object blocker = LockSupport.getBlocker(thread);
        return isFuture(blocker) && !isReleased(thread, blocker);
    }

    /** Looks at the thread, unless the last look was just now. */
    synchronized boolean hasBlocked(Thread thread) {
        if (System.nanoTime() - lastLook >= NANOS_BETWEEN_LOOKS) {
            lastLook = System.nanoTime();
            int nowAllowed = looksAllowed(thread);
            looks = nowAllowed == allowed ? looks + 1 : 1;
            allowed = nowAllowed;
        }
        return looks > 0 && looks >= allowed;
    }

    /** Forgets the looks so far, because the thread has got on. */
    synchronized void reset() {
        looks = 0;
    }

    /** Asks for a few more looks, but not for the whole wait at a lock again. */
    synchronized void doubt() {
        looks = Math.max(0, Math.min(looks, allowed - LOOKS_WHILE_WAITING));
    }

    /** How many looks in a row it takes to call a thread blocked. A lock is most often free again in a moment. */
    private static int looksAllowed(Thread thread) {
        Object blocker = LockSupport.getBlocker(thread);
        if (isFuture(blocker) && isReleased(thread, blocker)) {
            return LOOKS_WHILE_RUNNING;
        }
        return switch (thread.getState()) {
            case BLOCKED -> LOOKS_AT_A_LOCK;
            case WAITING, TIMED_WAITING -> isLock(blocker) ? LOOKS_AT_A_LOCK : LOOKS_WHILE_WAITING;
            default -> LOOKS_WHILE_RUNNING;
        };
    }

    /** A thread that has been woken keeps its waiting state until it gets a processor, which under load is long. */
    private static boolean isReleased(Thread thread, @Nullable Object blocker) {
        // The blocker would take the looking thread's interrupt for the waiting thread's.
        boolean interrupted = Thread.interrupted();
        boolean released = thread.isInterrupted() || (blocker instanceof ManagedBlocker wait && wait.isReleasable());
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return released;
    }

    private static boolean isFuture(@Nullable Object blocker) {
        return blocker instanceof ManagedBlocker && blocker.getClass().getEnclosingClass() == CompletableFuture.class;
    }

    private static boolean isLock(@Nullable Object blocker) {
        Class<?> owner = blocker == null ? null : blocker.getClass().getEnclosingClass();
        return owner != null && (Lock.class.isAssignableFrom(owner) || ReadWriteLock.class.isAssignableFrom(owner));
    }
}
