package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ApprovalRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A request's deadline by both clocks, as events move it, and how soon its passing must be noticed. */
final class Deadline {
    /** What the deadline read on the wall clock, from a virtual time on. */
    private record Reading(long since, long earliest, long latest) {}

    /** The two differ only if it is not known which of several printed deadlines the request was first shown with. */
    Moment earliest;

    Moment latest;

    /** The virtual time by which an undecided request must have expired. */
    long noticedBy;

    /** Whether nothing moves it: the request has a timeout of its own, or there is none. */
    final boolean isHard;

    private final Moment asked;
    private final long timeout;
    private final List<Reading> readings = new ArrayList<>();
    private boolean followsDecisions;

    Deadline(Moment asked, ApprovalRequest request, long enginesTimeout) {
        this.asked = asked;
        timeout = request.timeout().map(Duration::toMillis).orElse(enginesTimeout);
        isHard = request.timeout().isPresent() || timeout == Conditions.NO_TIMEOUT;
        followsDecisions = !isHard && request.escalation().isEmpty();
        long wait = request.escalation()
                .filter(plan -> !isHard)
                .map(plan -> Design.MOST_TIMEOUTS * (plan.after().toMillis() + timeout))
                .orElse(timeout);
        moveTo(asked, timeout == Conditions.NO_TIMEOUT ? Moment.NEVER : asked.plus(wait));
    }

    /** A request that nobody has seen lives on while people work through those before it. */
    void followDecision(Moment decision) {
        if (followsDecisions) {
            Moment atMost = asked.plus(Design.MOST_TIMEOUTS * timeout);
            moveTo(decision, asked.orLater(decision).plus(timeout).orEarlier(atMost));
        }
    }

    /** Behind a question it waits for as long as it ever may, since that question's end will restart its clock. */
    void waitForQuestion(Moment now) {
        if (followsDecisions) {
            moveTo(now, asked.plus(Design.MOST_TIMEOUTS * timeout));
        }
    }

    /** Those whom an escalation adds get a whole timeout, whether it is still planned or has just happened. */
    void followEscalation(Moment now, Moment escalation) {
        if (!isHard) {
            moveTo(now, escalation.plus(timeout));
        }
    }

    /** From its first showing on, a request's deadline is the one that people read on the card. */
    void followShowing(Moment now, List<Moment> printed) {
        followsDecisions = false;
        if (!isHard && !printed.isEmpty()) {
            moveTo(
                    now,
                    printed.stream().reduce(Moment::orEarlier).orElseThrow(),
                    printed.stream().reduce(Moment::orLater).orElseThrow());
        }
    }

    private void moveTo(Moment now, Moment deadline) {
        moveTo(now, deadline, deadline);
    }

    private void moveTo(Moment now, Moment first, Moment last) {
        earliest = first;
        latest = last;
        noticedBy = last.at();
        readings.add(new Reading(now.at(), first.wall(), last.wall()));
    }

    /** Returns whether it was this time of day at any moment between two virtual times. */
    boolean read(long wall, long from, long to) {
        for (int i = readings.size() - 1; i >= 0; i--) {
            Reading reading = readings.get(i);
            if (reading.since <= to && reading.earliest <= wall && wall <= reading.latest) {
                return true;
            } else if (reading.since < from) {
                break;
            }
        }
        return false;
    }

    boolean leavesTooLittleAt(Moment now) {
        return Math.min(latest.at() - now.at(), latest.wall() - now.wall())
                < Math.min(Design.LEAST_TIME_TO_SHOW, timeout / 10);
    }

    /** Nothing tells an engine that the wall clock has jumped, so it is only bound by what it has read. */
    void clockWasRead(Moment now) {
        noticedBy = Math.min(noticedBy, now.at() + Math.max(0, latest.wall() - now.wall()));
    }

    void clockWasSetBack(Moment now, long millis) {
        if (noticedBy >= now.at()) {
            noticedBy = Math.min(latest.at(), noticedBy + millis);
        }
    }
}
