package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.time.Moment;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When undecided requests expire. The engine's timeout is time to decide, so a request that nobody has seen yet lives
 * on while people work through the ones before it, and its first showing starts its clock again.
 */
final class Deadlines {
    /** A stack can keep its oldest request down for ever, and its agent must get an answer some time. */
    private static final int MOST_TIMEOUTS_UNSEEN = 6;

    private static final long LEAST_TIME_TO_SHOW = 10_000;

    private static final TwoClockOrder.By BY_DEADLINE =
            TwoClockOrder.By.moment(pending -> Objects.requireNonNull(pending.fixedDeadline()));
    private static final TwoClockOrder.By BY_ASK = TwoClockOrder.By.moment(Pending::askedAt);

    private final long timeout;
    private final TwoClockOrder fixed = new TwoClockOrder(BY_DEADLINE);

    /** A decision moves these deadlines, but never changes their order. */
    private final TwoClockOrder moving = new TwoClockOrder(BY_ASK);

    private @Nullable Moment lastDecision;

    Deadlines(long timeout) {
        this.timeout = timeout;
    }

    void add(Request request) {
        Pending pending = request.pending();
        Optional<Duration> own = pending.asked().timeout();
        if (own.isPresent() || timeout == Moment.NEVER) {
            pending.fixDeadline(
                    pending.askedAt().plus(own.map(Duration::toMillis).orElse(timeout)));
        }
        orderOf(request).add(request);
    }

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

    /** After an expiry nobody is there, and a fresh clock for each queued request would hold the agent for hours. */
    Moment ifShown(Moment now, Request request) {
        Pending pending = request.pending();
        return pending.fixedDeadline() != null || pending.wasBroughtUpByExpiry() ? of(request) : now.plus(timeout);
    }

    /** Requests that were asked together expire together, and each would call on people just before its own end. */
    boolean isTooLateToShow(Moment now, Request request) {
        Pending pending = request.pending();
        long whole = pending.asked().timeout().map(Duration::toMillis).orElse(timeout);
        return pending.wasBroughtUpByExpiry()
                && now.whenReaching(of(request)) < now.monotonic() + Math.min(LEAST_TIME_TO_SHOW, whole / 10);
    }

    void fix(Request request, Moment deadline) {
        remove(request);
        request.pending().fixDeadline(deadline);
        fixed.add(request);
    }

    @Nullable
    Request first(Moment now) {
        return earliest(now, earliest(now, null, fixed.firsts()), moving.firsts());
    }

    private @Nullable Request earliest(Moment now, @Nullable Request soFar, List<Request> candidates) {
        Request first = soFar;
        for (Request candidate : candidates) {
            if (first == null
                    || (first != candidate && now.whenReaching(of(candidate)) < now.whenReaching(of(first)))) {
                first = candidate;
            }
        }
        return first;
    }
}
