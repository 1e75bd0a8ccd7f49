package io.github.approvalfsm.model;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What a run puts to people. Both kinds wait in the run's one stack, and a run takes each id once among them. */
public sealed interface Prompt permits ApprovalRequest, Question {
    /** Returns the id. */
    String id();

    /** Returns its own limit on the wait; empty if the engine's applies. */
    Optional<Duration> timeout();

    /** Returns the people whom it names itself; empty if the run says who may settle it. */
    Optional<Approvers> approvers();

    /** Returns the chats that get a copy of its card. A question has none. */
    default List<String> otherChats() {
        return List.of();
    }

    /** Returns who else is asked if nobody responds; empty if nobody is, as for every question. */
    default Optional<Escalation> escalation() {
        return Optional.empty();
    }
}
