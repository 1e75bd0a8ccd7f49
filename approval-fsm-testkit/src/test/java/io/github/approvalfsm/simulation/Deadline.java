package io.github.approvalfsm.simulation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A request's deadline by both clocks, as decisions and its first showing move it, and how soon it must be noticed. */
final class Deadline {
    /** The two differ only if a click showed the request while cards were printing different deadlines. */
    Moment earliest;

    Moment latest;

    /** The virtual time by which an undecided request must have expired. */
    long noticedBy;

    /** Whether it is the engine's timeout, and no card has shown the request yet. */
    boolean moves;

    /** The deadlines that cards printed one timeout ahead, by what they read. */
    final Map<Long, Moment> restarts = new HashMap<>();

    private final Moment asked;
    private final long timeout;

    Deadline(Moment asked, int timeout, boolean isOwn) {
        this.asked = asked;
        this.timeout = timeout;
        moves = !isOwn && timeout != Conditions.NO_TIMEOUT;
        Moment first = timeout == Conditions.NO_TIMEOUT ? Moment.NEVER : asked.plus(timeout);
        set(first, first);
    }

    void followDecision(Moment decision) {
        if (moves) {
            Moment moved = asked.orLater(decision).plus(timeout).orEarlier(asked.plus(Design.MOST_TIMEOUTS * timeout));
            set(moved, moved);
        }
    }

    void fixAtOneOf(List<Moment> printed) {
        moves = false;
        set(
                printed.stream().reduce(Moment::orEarlier).orElse(earliest),
                printed.stream().reduce(Moment::orLater).orElse(latest));
    }

    boolean mayRead(long wall) {
        return earliest.wall() <= wall && wall <= latest.wall();
    }

    boolean leavesTooLittleAt(Moment now) {
        return Math.min(latest.at() - now.at(), latest.wall() - now.wall())
                < Math.min(Design.LEAST_TIME_TO_SHOW, timeout / 10);
    }

    private void set(Moment first, Moment last) {
        earliest = first;
        latest = last;
        noticedBy = last.at();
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
