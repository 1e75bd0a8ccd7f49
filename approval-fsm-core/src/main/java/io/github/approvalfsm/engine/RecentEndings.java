package io.github.approvalfsm.engine;

import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RecentEnding;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The request ids that have just ended in each chat. A person may still be typing a command for one when its run is
 * long gone, and that command must not decide another run's request of the same id.
 */
final class RecentEndings {
    static final int MOST = 10_000;
    private static final long KEPT_MILLIS = Duration.ofMinutes(10).toMillis();

    private record Key(String chat, String requestId) {}

    private record Kept(RecentEnding ending, long until) {}

    /** Oldest first. */
    private final Map<Key, Kept> endings = new LinkedHashMap<>();

    synchronized void add(long now, List<String> chats, Outcome outcome) {
        Kept kept = new Kept(new RecentEnding(outcome.kind(), outcome.at()), now + KEPT_MILLIS);
        for (String chat : chats) {
            Key key = new Key(chat, outcome.requestId());
            endings.remove(key);
            endings.put(key, kept);
        }
        forgetOld(now);
    }

    synchronized Optional<RecentEnding> find(long now, String chat, String requestId) {
        forgetOld(now);
        return Optional.ofNullable(endings.get(new Key(chat, requestId))).map(Kept::ending);
    }

    private void forgetOld(long now) {
        Iterator<Kept> oldestFirst = endings.values().iterator();
        while (oldestFirst.hasNext() && (oldestFirst.next().until() <= now || endings.size() > MOST)) {
            oldestFirst.remove();
        }
    }
}
