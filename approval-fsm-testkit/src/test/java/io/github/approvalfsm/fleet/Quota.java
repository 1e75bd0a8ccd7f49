package io.github.approvalfsm.fleet;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** One of the platform's limits, counted for each subject: an API, a chat or a card. */
final class Quota {
    /** Feishu does not say which it uses. */
    enum Windows {
        SLIDING,
        FIXED
    }

    /** Fixed windows do not start when the bot does. */
    private static final long PHASE = 17_300;

    private final Windows windows;
    private final int count;
    private final long length;
    private final Map<Object, Queue<Long>> freeAt = new HashMap<>();

    Quota(Windows windows, int count, long length) {
        this.windows = windows;
        this.count = count;
        this.length = length;
    }

    /** Returns zero if there is room, or else the whole seconds to wait, as Feishu's header gives them. */
    long secondsToWait(Object subject, long now) {
        Queue<Long> used = usedBy(subject);
        while (!used.isEmpty() && used.element() <= now) {
            used.remove();
        }
        return used.size() < count ? 0 : (used.element() - now + 999) / 1_000;
    }

    void count(Object subject, long now) {
        usedBy(subject).add(windows == Windows.SLIDING ? now + length : now + length - (now + PHASE) % length);
    }

    private Queue<Long> usedBy(Object subject) {
        return freeAt.computeIfAbsent(subject, any -> new ArrayDeque<>(4));
    }
}
