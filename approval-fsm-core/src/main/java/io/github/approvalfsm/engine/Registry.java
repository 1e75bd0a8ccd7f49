package io.github.approvalfsm.engine;

import io.github.approvalfsm.model.RunId;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds runs by key, generation and card. A run changes its own entries, under its own lock. */
final class Registry<R> {
    private final int maxOpenRuns;
    private final Map<String, R> open = new ConcurrentHashMap<>();
    private final Map<String, R> byGeneration = new ConcurrentHashMap<>();
    private final Map<String, R> byCard = new ConcurrentHashMap<>();
    private boolean closed;

    Registry(int maxOpenRuns) {
        this.maxOpenRuns = maxOpenRuns;
    }

    /** One at a time, so that no run slips past the limit or past {@link #close}. */
    synchronized void add(RunId id, R run) {
        if (closed) {
            throw new IllegalStateException("the engine is closed");
        }
        if (open.containsKey(id.key())) {
            throw new IllegalStateException("runKey is open already; close that run first, or get it with find");
        }
        if (open.size() >= maxOpenRuns) {
            throw new IllegalStateException(maxOpenRuns + " runs are open (maxOpenRuns); close each run when it ends");
        }
        byGeneration.put(id.generation(), run);
        open.put(id.key(), run);
    }

    /** Admits no more runs, and returns whether this call was the first. */
    synchronized boolean close() {
        boolean first = !closed;
        closed = true;
        return first;
    }

    synchronized boolean isClosed() {
        return closed;
    }

    void freeKey(RunId id, R run) {
        open.remove(id.key(), run);
    }

    void addCard(String cardId, R run) {
        byCard.put(cardId, run);
    }

    void removeCard(String cardId, R run) {
        byCard.remove(cardId, run);
    }

    void remove(RunId id) {
        byGeneration.remove(id.generation());
    }

    @Nullable
    R byKey(String runKey) {
        return open.get(runKey);
    }

    @Nullable
    R byGeneration(String generation) {
        return byGeneration.get(generation);
    }

    @Nullable
    R byCard(String cardId) {
        return byCard.get(cardId);
    }

    /** Returns the open runs, and the ended ones that are not yet released. */
    Collection<R> all() {
        return byGeneration.values();
    }
}
