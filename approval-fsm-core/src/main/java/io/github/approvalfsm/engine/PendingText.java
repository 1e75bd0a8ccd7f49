package io.github.approvalfsm.engine;

import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.model.Prompt;
import io.github.approvalfsm.spi.Masker;
import java.util.concurrent.atomic.AtomicLong;

/** Bounds the text that the pending requests of all runs hold together, so that large ones cannot fill the heap. */
final class PendingText {
    /** The length in characters from which requests are prepared one at a time. */
    private static final int LARGE = 50_000;

    private final Object largeRequests = new Object();
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    PendingText(long limit) {
        this.limit = limit;
    }

    /**
     * Prepares a request if there is room for it. Room is taken before the work, which needs memory too, and again if
     * marks have made the text longer.
     */
    PreparedRequest prepare(Prompt request, Masker masker) {
        long taken = PreparedRequest.lengthOf(request);
        if (take(taken)) {
            PreparedRequest prepared =
                    taken < LARGE ? PreparedRequest.of(request, masker) : prepareLarge(request, masker);
            if (take(prepared.length() - taken)) {
                return prepared;
            }
            release(taken);
        }
        return PreparedRequest.overLimit(
                request, "the text of all pending requests would pass " + limit + " characters (maxPendingText)");
    }

    /** The work can take fifty bytes for each character, so twenty requests that fit could still fill a small heap. */
    private PreparedRequest prepareLarge(Prompt request, Masker masker) {
        synchronized (largeRequests) {
            return PreparedRequest.of(request, masker);
        }
    }

    /** Gives back the room of a request that has ended. */
    void release(long length) {
        used.addAndGet(-length);
    }

    private boolean take(long length) {
        return used.getAndUpdate(before -> before + length <= limit ? before + length : before) + length <= limit;
    }
}
