package io.github.approvalfsm.feishu.callback;

import java.util.LinkedHashSet;
import java.util.Set;

/** The latest deliveries. A decision that the engine refused could succeed if a copy of it came later. */
public final class SeenDeliveries {
    static final int MOST_REMEMBERED = 10_000;

    private final Set<String> seen = new LinkedHashSet<>();
    private final int capacity;

    public SeenDeliveries() {
        this(1);
    }

    /** Makes room for a caller that remembers each delivery under several ids. */
    public SeenDeliveries(int idsForEach) {
        capacity = MOST_REMEMBERED * idsForEach;
    }

    /** Returns false for a copy. */
    public synchronized boolean remember(String id) {
        boolean isNew = seen.add(id);
        if (seen.size() > capacity) {
            seen.remove(seen.iterator().next());
        }
        return isNew;
    }

    public synchronized void forget(String id) {
        seen.remove(id);
    }
}
