package io.github.approvalfsm;

import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RunId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What people gave with {@link Decision#ALLOW_FOR_A_WHILE}. Until it ends, it approves the requests with its tool and
 * scope that its requester makes in its conversation, if its givers could still allow them. Any thread may call any method.
 */
public interface TimedGrant {
    /** Returns the name that it has in the audit trail. */
    String id();

    /** Returns the run in which it was given, which may have ended. */
    RunId run();

    /** Returns the tool that it covers, unmasked. */
    String tool();

    /** Returns the scope that it covers, unmasked. */
    String scope();

    /** Returns whose requests it covers; empty if its run named nobody. */
    Optional<Operator> requester();

    /** Returns the conversation that it covers; empty if it covers only its own run, and ends with that. */
    Optional<String> conversation();

    /** Returns the people who chose it. */
    List<Operator> givers();

    /** Returns when it ends at the latest. */
    Instant endsAt();

    /** Returns how many requests it has approved, without the one on whose card it was given. */
    long uses();

    /**
     * Ends it. Once this has returned it approves nothing more, though what it had approved before may still run.
     *
     * @return false if it had ended
     */
    boolean revoke();
}
