package io.github.approvalfsm.spi;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A nudge under the card of a request that nobody has answered. Its strings must be shown literally. */
public final class Reminder {
    private final String requestId;
    private final List<String> mentions;
    private final Optional<Instant> deadline;

    /** Makes one from its parts, as a test may. The accessors say what each part means. */
    public Reminder(String requestId, List<String> mentions, Optional<Instant> deadline) {
        this.requestId = requestId;
        this.mentions = List.copyOf(mentions);
        this.deadline = deadline;
    }

    /** Returns the request's id, as the card shows it. */
    public String requestId() {
        return requestId;
    }

    /** Returns the ids of up to 10 people who have yet to vote; empty if anyone may. They are the host's, unchecked. */
    public List<String> mentions() {
        return mentions;
    }

    /** Returns when the request expires, unless expiry is off. */
    public Optional<Instant> deadline() {
        return deadline;
    }

    @Override
    public String toString() {
        return "Reminder[" + requestId + "]";
    }
}
