package io.github.approvalfsm.testkit.transcript;

import io.github.approvalfsm.testkit.Transcript;
import io.github.approvalfsm.testkit.Transcript.Entry;
import io.github.approvalfsm.testkit.Transcript.Kind;
import io.github.approvalfsm.testkit.Transcript.Under;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The messages of one chat, in the order in which they were posted. Any thread may use it. */
public final class MessageLog {
    private final Map<String, Supplier<Entry>> messages = new LinkedHashMap<>();

    /** An updated card keeps its position. Reading a card is costly, so that waits until a test asks for the transcript. */
    public synchronized void putCard(String id, Supplier<Entry> reading) {
        messages.put(id, reading);
    }

    public synchronized void putSaid(String id, String author, Optional<Under> place, String text) {
        messages.put(id, () -> new Entry(id, Kind.SAID, author, place, text, List.of()));
    }

    public synchronized void putFromBot(String id, Kind kind, Optional<Under> place, String text) {
        messages.put(id, () -> new Entry(id, kind, Transcript.BOT, place, text, List.of()));
    }

    public synchronized void remove(String id) {
        messages.remove(id);
    }

    public synchronized Transcript read() {
        return new Transcript(messages.values().stream().map(Supplier::get).toList());
    }
}
