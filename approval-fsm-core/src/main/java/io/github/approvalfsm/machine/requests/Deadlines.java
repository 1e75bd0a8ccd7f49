package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Escalation;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When undecided requests expire. The engine's timeout is time to decide, so a request that nobody has seen yet lives
 * on while people work through the ones before it, and its first showing starts its clock again. A request that can
 * escalate waits for that, and the added people then get a whole timeout. A request's own timeout overrides all this.
 */
final class Deadlines {
    /** Newer requests go first, so without this limit the oldest could stay queued for ever. */
    private static final int MOST_TIMEOUTS_UNSEEN = 6;

    private static final long LEAST_TIME_TO_SHOW = 10_000;

    private static final TwoClockOrder.By BY_DEADLINE =
            TwoClockOrder.By.moment(pending -> Objects.requireNonNull(pending.fixedDeadline()));
    private static final TwoClockOrder.By BY_ASK = TwoClockOrder.By.moment(Pending::askedAt);

    private final long timeout;

    /** The queued requests whose deadlines are set. */
    private final TwoClockOrder fixed = new TwoClockOrder(BY_DEADLINE);

    /** The queued requests whose clocks each decision restarts. That never changes which of them expires first. */
    private final TwoClockOrder moving = new TwoClockOrder(BY_ASK);

    private @Nullable Moment lastDecision;

    Deadlines(long timeout) {
        this.timeout = timeout;
    }

    /** Starts the clock of a request that has just been queued. */
    void add(Request request) {
        Pending pending = request.pending();
        Optional<Duration> own = pending.asked().timeout();
        Optional<Escalation> escalation = pending.asked().escalation();
        if (hasHardLimit(pending)) {
            pending.fixDeadline(
                    pending.askedAt().plus(own.map(Duration::toMillis).orElse(timeout)));
        } else if (escalation.isPresent()) {
            long wholeWait = escalation.get().after().toMillis() + timeout;
            pending.fixDeadline(pending.askedAt().plus(MOST_TIMEOUTS_UNSEEN * wholeWait));
        }
        orderOf(request).add(request);
    }

    private boolean hasHardLimit(Pending pending) {
        return pending.asked().timeout().isPresent() || timeout == Moment.NEVER;
    }

    /** Leaves a whole timeout after the escalation, which is either planned for {@code at} or has just happened. */
    void escalates(Request request, Moment at) {
        if (!hasHardLimit(request.pending())) {
            request.pending().fixDeadline(at.plus(timeout));
        }
    }

    /** Takes out a request that leaves the queue. */
    void remove(Request request) {
        orderOf(request).remove(request);
    }

    private TwoClockOrder orderOf(Request request) {
        return request.pending().fixedDeadline() != null ? fixed : moving;
    }

    void decided(Moment now) {
        lastDecision = now;
    }

    Moment of(Request request) {
        Pending pending = request.pending();
        Moment fixedDeadline = pending.fixedDeadline();
        if (fixedDeadline != null) {
            return fixedDeadline;
        }
        Moment start =
                lastDecision == null ? pending.askedAt() : pending.askedAt().orLater(lastDecision);
        return start.plus(timeout).orEarlier(pending.askedAt().plus(MOST_TIMEOUTS_UNSEEN * timeout));
    }

    /** Returns the deadline that the request would have if a card showed it now. */
    Moment ifShown(Moment now, Request request) {
        Pending pending = request.pending();
        if (hasHardLimit(pending) || pending.wasShown()) {
            return of(request);
        }
        if (pending.asked().escalation().isPresent()) {
            return of(request).orLater(now.plus(timeout));
        }
        // After an expiry nobody is there, and a fresh clock for each queued request would hold the agent for hours.
        return pending.wasBroughtUpByExpiry() ? of(request) : now.plus(timeout);
    }

    /**
     * Requests that were asked together expire together. Without this check each would get a card, and notify people, a
     * moment before its own end.
     */
    boolean isTooLateToShow(Moment now, Request request) {
        Pending pending = request.pending();
        long whole = pending.asked().timeout().map(Duration::toMillis).orElse(timeout);
        return pending.wasBroughtUpByExpiry()
                && now.whenReaching(of(request)) < now.monotonic() + Math.min(LEAST_TIME_TO_SHOW, whole / 10);
    }

    /** Returns the undecided request that expires first. */
    @Nullable
    Request first(Moment now, @Nullable Request active) {
        Request waiting = active != null && active.isUndecided() ? active : null;
        return earliest(now, earliest(now, waiting, fixed), moving);
    }

    private @Nullable Request earliest(Moment now, @Nullable Request soFar, TwoClockOrder order) {
        return order.isEmpty()
                ? soFar
                : earlier(now, earlier(now, soFar, order.firstByMonotonic()), order.firstByWall());
    }

    private Request earlier(Moment now, @Nullable Request one, Request other) {
        return one == null || now.whenReaching(of(other)) < now.whenReaching(of(one)) ? other : one;
    }
}
