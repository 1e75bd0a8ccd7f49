package io.github.approvalfsm.spi;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A nudge under the card of a request that nobody has decided. Its strings must be shown literally.
 *
 * @param requestId the host's id for the request
 * @param code what people type to decide the request, as its card shows it; empty for a question
 * @param mentions the ids of up to 10 people who have yet to vote; empty if anyone may. They are the host's, unchecked.
 * @param deadline when the request expires, unless expiry is off
 * @param isQuestion whether the card asks a question, which no typed command can answer
 */
public record Reminder(
        String requestId, String code, List<String> mentions, Optional<Instant> deadline, boolean isQuestion) {

    /** Makes the reminder of a request to approve something, with one name as its id and its code, as a test may want. */
    public Reminder(String requestId, List<String> mentions, Optional<Instant> deadline) {
        this(requestId, requestId, mentions, deadline, false);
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
