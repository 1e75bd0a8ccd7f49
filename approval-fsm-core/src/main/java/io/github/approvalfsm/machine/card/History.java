package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Change;
import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry of the active request and those of the last few that ended, which outlast any one card. */
final class History {
    private static final int LENGTH = 5;

    /** Newest first. */
    private final List<Entry> ended = new ArrayList<>();

    private @Nullable Entry active;

    /** Lowered until a write lands, or a stream of endings would keep a refusal from being traced to its cause. */
    private Entry.Detail mostForNewEndings = Entry.Detail.TEXT;

    Entry entryOf(Request activeRequest) {
        if (active == null || active.request() != activeRequest) {
            active = new Entry(activeRequest);
        }
        return active;
    }

    Entry add(Change.Ended ending) {
        Entry entry = active != null && active.request() == ending.request() ? active : new Entry(ending.request());
        entry.showAtMost(mostForNewEndings);
        entry.ended(ending);
        ended.add(0, entry);
        if (ended.size() > LENGTH) {
            ended.remove(LENGTH);
        }
        return entry;
    }

    void follow(Change.Corrected correction) {
        ended.forEach(entry -> entry.follow(correction));
    }

    /** Returns the lines beside {@code subject}, leaving out those that may show less than {@code least}. */
    List<CardView.Past> lines(Entry subject, Entry.Detail least) {
        return ended.stream()
                .filter(entry -> entry != subject && entry.detail().compareTo(least) <= 0)
                .map(Entry::line)
                .toList();
    }

    void shedTo(Entry.Detail most) {
        ended.forEach(entry -> entry.showAtMost(most));
        mostForNewEndings = most;
    }

    void writeLanded() {
        mostForNewEndings = Entry.Detail.TEXT;
    }

    void clear() {
        ended.clear();
        active = null;
    }
}
