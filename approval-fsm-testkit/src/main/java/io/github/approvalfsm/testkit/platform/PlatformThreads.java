package io.github.approvalfsm.testkit.platform;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A stand-in's daemon threads: any number that serve calls, and one that tells watchers of cards in order. */
public record PlatformThreads(ExecutorService workers, ExecutorService watchers) {
    public PlatformThreads(String name) {
        this(
                Executors.newCachedThreadPool(task -> daemon(task, name)),
                Executors.newSingleThreadExecutor(task -> daemon(task, name)));
    }

    public void stop() {
        workers.shutdownNow();
        watchers.shutdownNow();
    }

    private static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
