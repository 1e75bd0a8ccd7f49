package io.github.approvalfsm.feishu.common;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns at most once in 10 s and logs the rest for debugging, since an outage or a stranger can repeat a fault. */
public final class ThrottledLog {
    private static final String PUBLIC_PACKAGE = "io.github.approvalfsm.feishu";
    private static final long PAUSE = Duration.ofSeconds(10).toNanos();

    private final Logger log;
    private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());

    private ThrottledLog(String owner) {
        log = LoggerFactory.getLogger(owner);
    }

    /** Loggers are named after the public classes, since those are the names that a host configures. */
    public static ThrottledLog forMessenger() {
        return new ThrottledLog(PUBLIC_PACKAGE + ".FeishuMessenger");
    }

    public static ThrottledLog forInbox() {
        return new ThrottledLog(PUBLIC_PACKAGE + ".FeishuInbox");
    }

    public static ThrottledLog forSdkBridge() {
        return new ThrottledLog(PUBLIC_PACKAGE + ".FeishuSdkBridge");
    }

    public static ThrottledLog forCallbacks() {
        return new ThrottledLog(PUBLIC_PACKAGE + ".FeishuCallbacks");
    }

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
