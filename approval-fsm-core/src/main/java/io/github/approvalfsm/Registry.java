package io.github.approvalfsm;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds runs by key, generation and card. A run changes its own entries, under its own lock. */
final class Registry {
    private final int maxOpenRuns;
    private final Map<String, Run> open = new ConcurrentHashMap<>();
    private final Map<String, Run> byGeneration = new ConcurrentHashMap<>();
    private final Map<String, Run> byCard = new ConcurrentHashMap<>();
    private boolean closed;

    Registry(int maxOpenRuns) {
        this.maxOpenRuns = maxOpenRuns;
    }

    /** One at a time, so that no run slips past the limit or past {@link #close}. */
    synchronized void add(Run run) {
        if (closed) {
            throw new IllegalStateException("the engine is closed");
        }
        if (open.containsKey(run.id().key())) {
            throw new IllegalStateException("runKey is open already; close that run first, or get it with find");
        }
        if (open.size() >= maxOpenRuns) {
            throw new IllegalStateException(maxOpenRuns + " runs are open (maxOpenRuns); close each run when it ends");
        }
        byGeneration.put(run.id().generation(), run);
        open.put(run.id().key(), run);
    }

    /** Admits no more runs, and returns whether this call was the first. */
    synchronized boolean close() {
        boolean first = !closed;
        closed = true;
        return first;
    }

    void freeKey(Run run) {
        open.remove(run.id().key(), run);
    }

    void moveCard(Run run, @Nullable String from, @Nullable String to) {
        if (from != null) {
            byCard.remove(from, run);
        }
        if (to != null) {
            byCard.put(to, run);
        }
    }

    void remove(Run run) {
        byGeneration.remove(run.id().generation());
    }

    @Nullable
    Run byKey(String runKey) {
        return open.get(runKey);
    }

    @Nullable
    Run byGeneration(String generation) {
        return byGeneration.get(generation);
    }

    @Nullable
    Run byCard(String cardId) {
        return byCard.get(cardId);
    }

    /** Returns the open runs, and the ended ones that are not yet released. */
    Collection<Run> all() {
        return byGeneration.values();
    }
}
