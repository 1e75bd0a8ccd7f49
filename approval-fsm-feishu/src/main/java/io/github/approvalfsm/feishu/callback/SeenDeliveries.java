package io.github.approvalfsm.feishu.callback;

import java.util.LinkedHashSet;
import java.util.Set;

/** The latest deliveries. A decision that the engine refused could succeed if a copy of it came later. */
public final class SeenDeliveries {
    static final int MOST_REMEMBERED = 10_000;

    private final Set<String> seen = new LinkedHashSet<>();

    /** Returns false for a copy. */
    public synchronized boolean remember(String id) {
        boolean isNew = seen.add(id);
        if (seen.size() > MOST_REMEMBERED) {
            seen.remove(seen.iterator().next());
        }
        return isNew;
    }

    synchronized void forget(String id) {
        seen.remove(id);
    }
}
