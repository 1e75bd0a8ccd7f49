package io.github.approvalfsm.engine;

import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import java.util.stream.Stream;

/** Who said a message, where, when by the platform's clock, and after how many stops had reached this engine. */
public record Said(String id, Operator sender, String chat, String conversation, Instant at, long stopsBefore) {
    /** Returns the names under which a stop can reach it. */
    Stream<String> places() {
        return Stream.of(id, conversation, chat).distinct();
    }

    @Override
    public String toString() {
        return "Said[" + at + "]";
    }
}
