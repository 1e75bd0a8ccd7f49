package io.github.approvalfsm.engine;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes a pool's threads, and can wait for them to be gone. */
final class DaemonThreads implements ThreadFactory {
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    /** Only host code that blocks can keep a thread this long; it is a daemon, and is left to finish. */
    private static final Duration EXIT_WAIT = Duration.ofSeconds(1);

    private final String name;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    DaemonThreads(String role) {
        name = "approval-fsm-" + role + "-";
    }

    @Override
    public Thread newThread(Runnable work) {
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        // Whichever request thread happens to start it must not pass on its thread-locals.
        Thread thread = new Thread(null, work, name + NUMBERS.incrementAndGet(), 0, false);
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }

    void awaitExit() {
        long deadline = System.nanoTime() + EXIT_WAIT.toNanos();
        try {
            for (Thread thread : threads) {
                if (thread != Thread.currentThread()) {
                    TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
