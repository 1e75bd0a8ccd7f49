package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.spi.CardView;
import org.jspecify.annotations.Nullable;

/** One card's writes: the one in flight, what the platform is known to show, and how many have failed in a row. */
final class CardWriter {
    private long attempts;
    private @Nullable Write inFlight;

    /** When the last write ended; while one is in flight, when it times out. */
    private long endsAt = Moment.LONG_AGO;

    /** Null while nobody knows what the card shows. */
    private @Nullable CardView shown;

    private boolean hadUnknownResult;
    private int failures;

    long nextAttempt() {
        return ++attempts;
    }

    @Nullable
    Write inFlight() {
        return inFlight;
    }

    long endsAt() {
        return endsAt;
    }

    boolean shows(CardView view) {
        return view.equals(shown);
    }

    boolean hadUnknownResult() {
        return hadUnknownResult;
    }

    boolean isRetrying() {
        return failures > 0;
    }

    void started(Write write, long timesOutAt) {
        inFlight = write;
        endsAt = timesOutAt;
    }

    /** Returns whether the card surely shows the write's content. A repeated send may have left the first one's. */
    boolean landed(Moment now, Write write) {
        end(now);
        resetFailures();
        boolean certain = write.cardId() != null || !hadUnknownResult;
        shown = certain ? write.view() : shown;
        return certain;
    }

    void failed(Moment now, WriteResult.Failure failure) {
        end(now);
        forgetWhatIsShown();
        hadUnknownResult |= failure instanceof WriteResult.Unknown;
    }

    void forgetWhatIsShown() {
        shown = null;
    }

    int countFailure() {
        return ++failures;
    }

    void resetFailures() {
        failures = 0;
    }

    private void end(Moment now) {
        inFlight = null;
        endsAt = now.monotonic();
    }
}
