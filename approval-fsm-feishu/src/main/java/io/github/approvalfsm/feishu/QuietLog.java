package io.github.approvalfsm.feishu;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns at most once in 10 s and logs the rest for debugging, since an outage or a stranger can repeat a fault. */
final class QuietLog {
    private static final long PAUSE = Duration.ofSeconds(10).toNanos();

    private final Logger log;
    private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());

    QuietLog(Class<?> owner) {
        log = LoggerFactory.getLogger(owner);
    }

    void warn(String message) {
        long now = System.nanoTime();
        long next = nextWarning.get();
        if (now - next >= 0 && nextWarning.compareAndSet(next, now + PAUSE)) {
            log.warn("{}", message);
        } else {
            log.debug("{}", message);
        }
    }
}
