package io.github.approvalfsm.slack;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps steps that share a key in the order of their arrival, while those of other keys go ahead. Thread-safe. */
final class Lines {
    private final Map<String, CompletableFuture<?>> lastInLine = new ConcurrentHashMap<>();

    /** Starts a step once the earlier ones with this key have ended, however they did; on this thread if none is left. */
    @SuppressWarnings("FutureReturnValueIgnored") // A step deals with its own failure.
    void add(String key, Supplier<CompletableFuture<?>> step) {
        CompletableFuture<?> ended = new CompletableFuture<>();
        CompletableFuture<?> earlier = lastInLine.put(key, ended);
        (earlier == null ? CompletableFuture.completedFuture(null) : earlier)
                .thenCompose(turn -> step.get())
                .whenComplete((result, failure) -> {
                    lastInLine.remove(key, ended);
                    ended.complete(null);
                });
    }

    /** Returns a future that completes when every step that has been added so far has ended. */
    CompletableFuture<Void> emptied() {
        return CompletableFuture.allOf(lastInLine.values().toArray(CompletableFuture<?>[]::new));
    }
}
