package io.github.approvalfsm.testkit;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.time.Timeline;
import java.util.List;
import java.util.Optional;

/** Assertions on how a request ended. */
public final class OutcomeAssert extends TimelineAssert<OutcomeAssert, Outcome> {
    OutcomeAssert(Outcome actual, Timeline timeline) {
        super(actual, OutcomeAssert.class, timeline);
    }

    /** Checks that the tool may run. */
    public OutcomeAssert isApproved() {
        return hasKind(Outcome.Kind.APPROVED);
    }

    /** Checks that the request was rejected. */
    public OutcomeAssert isRejected() {
        return hasKind(Outcome.Kind.REJECTED);
    }

    /** Checks that nobody decided in time. */
    public OutcomeAssert isExpired() {
        return hasKind(Outcome.Kind.EXPIRED);
    }

    /** Checks how the request ended. */
    public OutcomeAssert hasKind(Outcome.Kind kind) {
        return has("the kind", Outcome::kind, kind);
    }

    /** Checks what ended the request. */
    public OutcomeAssert hasCause(Cause cause) {
        return has("the cause", Outcome::cause, cause);
    }

    /** Checks the decision that was made. */
    public OutcomeAssert hasDecision(Decision decision) {
        return has("the decision", Outcome::decision, Optional.of(decision));
    }

    /** Checks that exactly these people decided, in this order, each by their first id. */
    public OutcomeAssert wasDecidedBy(String... users) {
        return has(
                "the deciders",
                outcome -> outcome.decidedBy().stream().map(Operator::id).toList(),
                List.of(users));
    }

    /** Checks the comment that was typed with a rejection. */
    public OutcomeAssert hasComment(String comment) {
        return has("the comment", Outcome::comment, comment);
    }
}
