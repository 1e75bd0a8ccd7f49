package io.github.approvalfsm.machine.requests;

import static io.github.approvalfsm.machine.requests.Trigger.ANSWER;
import static io.github.approvalfsm.machine.requests.Trigger.ARCHIVE;
import static io.github.approvalfsm.machine.requests.Trigger.CONFIRM_APPROVAL;
import static io.github.approvalfsm.machine.requests.Trigger.CONFIRM_REJECTION;
import static io.github.approvalfsm.machine.requests.Trigger.DECIDE;
import static io.github.approvalfsm.machine.requests.Trigger.GIVE_UP;
import static io.github.approvalfsm.machine.requests.Trigger.GRANT;
import static io.github.approvalfsm.machine.requests.Trigger.OVERRULE;
import static io.github.approvalfsm.machine.requests.Trigger.PROMOTE;
import static io.github.approvalfsm.machine.requests.Trigger.WITHDRAW;
import static io.github.approvalfsm.model.RequestState.ARCHIVED;
import static io.github.approvalfsm.model.RequestState.DISPLAYING_PENDING;
import static io.github.approvalfsm.model.RequestState.QUEUED;
import static io.github.approvalfsm.model.RequestState.RESOLVED_APPROVED;
import static io.github.approvalfsm.model.RequestState.RESOLVED_REJECTED;
import static io.github.approvalfsm.model.RequestState.RESOLVING;

import io.github.approvalfsm.model.RequestState;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The only moves that a request may make. An event that has no row here does not apply, and changes nothing. */
final class Transitions {
    private record Move(RequestState from, RequestState to, Set<Trigger> on) {
        Move(RequestState from, RequestState to, Trigger first, Trigger... others) {
            this(from, to, EnumSet.of(first, others));
        }
    }

    private static final List<Move> TABLE = List.of(
            new Move(QUEUED, DISPLAYING_PENDING, PROMOTE),
            new Move(QUEUED, ARCHIVED, GRANT, WITHDRAW, OVERRULE),
            new Move(DISPLAYING_PENDING, RESOLVING, DECIDE),
            new Move(DISPLAYING_PENDING, ARCHIVED, ANSWER, WITHDRAW, OVERRULE),
            new Move(RESOLVING, RESOLVED_APPROVED, CONFIRM_APPROVAL),
            new Move(RESOLVING, RESOLVED_REJECTED, CONFIRM_REJECTION),
            new Move(RESOLVING, ARCHIVED, GIVE_UP, OVERRULE),
            new Move(RESOLVED_APPROVED, ARCHIVED, ARCHIVE),
            new Move(RESOLVED_REJECTED, ARCHIVED, ARCHIVE));

    private Transitions() {}

    /** Returns null if the trigger does not apply in this state. */
    static @Nullable RequestState next(RequestState from, Trigger trigger) {
        for (Move move : TABLE) {
            if (move.from() == from && move.on().contains(trigger)) {
                return move.to();
            }
        }
        return null;
    }
}
