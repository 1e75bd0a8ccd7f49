package io.github.approvalfsm.redis;

import io.github.approvalfsm.chat.binding.RecentMap;
import java.time.Duration;
import java.util.UUID;

/** Random tokens that work once, and briefly. Only this JVM's monotonic clock judges them, so clocks need not agree. */
final class Permits {
    private final RecentMap<String, Long> issuedAt = new RecentMap<>();
    private final long lifeNanos;

    Permits(Duration life) {
        lifeNanos = life.toNanos();
    }

    String issue() {
        String permit = UUID.randomUUID().toString();
        issuedAt.put(permit, System.nanoTime());
        return permit;
    }

    boolean redeem(String permit) {
        return issuedAt.remove(permit)
                .filter(at -> System.nanoTime() - at < lifeNanos)
                .isPresent();
    }
}
