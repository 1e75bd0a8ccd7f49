package io.github.approvalfsm.chat.binding;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Warns at most once in 10 s and logs the rest for debugging, since an outage or a stranger can repeat a fault. Make
 * one for each kind of fault, so that a frequent kind cannot hide another. Thread-safe.
 */
public final class ThrottledLog {
    private static final long PAUSE = Duration.ofSeconds(10).toNanos();

    private final Logger log;
    private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());

    /** Logs under the name of {@code owner}, which should be a public class, since hosts configure loggers by name. */
    public ThrottledLog(Class<?> owner) {
        log = LoggerFactory.getLogger(owner);
    }

    /** Logs the message, which must hold no secret, ticket, request text, user id or chat id. */
    public void warn(String message) {
        long now = System.nanoTime();
        long next = nextWarning.get();
        if (now - next >= 0 && nextWarning.compareAndSet(next, now + PAUSE)) {
            log.warn("{}", message);
        } else {
            log.debug("{}", message);
        }
    }
}
