package io.github.approvalfsm.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** A request of the agent that has had no response yet. Only the thread of its turn uses it. */
interface OpenRequest {
    /** Returns whether the agent has given the call up or put another in its place, so that it must be withdrawn. */
    boolean isStale();

    /** Asks whatever needs asking now, without waiting. It is called again and again. */
    void ask();

    /** Returns the result for the agent once there is one, which the caller must then send. */
    Optional<JsonNode> result();

    /**
     * Returns, once there is a result, what the model should hear about it. The protocol has no place for that in a
     * result, so the turn is cancelled and this is the next prompt.
     */
    default Optional<String> nextPrompt() {
        return Optional.empty();
    }

    /** Takes the request off its card, so that no click counts any more, and returns the result that says so. */
    JsonNode withdraw();
}
