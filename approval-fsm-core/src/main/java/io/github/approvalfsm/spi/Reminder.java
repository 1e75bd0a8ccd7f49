package io.github.approvalfsm.spi;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A nudge under the card of a request that nobody has decided. Its strings must be shown literally.
 *
 * @param requestId the request's id, as the card shows it
 * @param mentions the ids of up to 10 people who have yet to vote; empty if anyone may. They are the host's, unchecked.
 * @param deadline when the request expires, unless expiry is off
 * @param isQuestion whether the card asks a question, which no typed command can answer
 */
public record Reminder(String requestId, List<String> mentions, Optional<Instant> deadline, boolean isQuestion) {

    /** Makes the reminder of a request to approve something. */
    public Reminder(String requestId, List<String> mentions, Optional<Instant> deadline) {
        this(requestId, mentions, deadline, false);
    }

    /** Copies the list. */
    public Reminder {
        mentions = List.copyOf(mentions);
    }

    @Override
    public String toString() {
        return "Reminder[" + requestId + "]";
    }
}
