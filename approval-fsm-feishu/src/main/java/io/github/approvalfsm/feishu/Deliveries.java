package io.github.approvalfsm.feishu;

import java.util.LinkedHashSet;
import java.util.Set;

/** The latest deliveries. A decision that the engine refused could succeed if a copy of it came later. */
final class Deliveries {
    static final int MOST_REMEMBERED = 10_000;

    private final Set<String> seen = new LinkedHashSet<>();

    /** Returns false for a copy. */
    synchronized boolean remember(String id) {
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
