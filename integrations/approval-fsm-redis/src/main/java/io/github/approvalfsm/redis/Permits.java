package io.github.approvalfsm.redis;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Random tokens that work once, and briefly. Only this JVM's monotonic clock judges them, so clocks need not agree. */
final class Permits {
    private final long lifeNanos;

    /** When each was issued, oldest first. */
    private final Map<String, Long> issued = new LinkedHashMap<>();

    Permits(Duration life) {
        lifeNanos = life.toNanos();
    }

    synchronized String issue() {
        dropExpired();
        String permit = UUID.randomUUID().toString();
        issued.put(permit, System.nanoTime());
        return permit;
    }

    synchronized boolean redeem(String permit) {
        dropExpired();
        return issued.remove(permit) != null;
    }

    private void dropExpired() {
        long now = System.nanoTime();
        Iterator<Long> oldestFirst = issued.values().iterator();
        while (oldestFirst.hasNext() && now - oldestFirst.next() >= lifeNanos) {
            oldestFirst.remove();
        }
    }
}
