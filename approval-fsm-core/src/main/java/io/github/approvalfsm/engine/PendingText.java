package io.github.approvalfsm.engine;

import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.spi.Masker;
import java.util.concurrent.atomic.AtomicLong;

/** Bounds the text that the pending requests of all runs hold together, so that large ones cannot fill the heap. */
final class PendingText {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    PendingText(long limit) {
        this.limit = limit;
    }

    /**
     * Prepares a request if there is room for it. Room is taken before the work, which needs memory too, and again if
     * marks have made the text longer.
     */
    PreparedRequest prepare(ApprovalRequest request, Masker masker) {
        long taken = PreparedRequest.lengthOf(request);
        if (take(taken)) {
            PreparedRequest prepared = new PreparedRequest(request, masker);
            if (take(prepared.length() - taken)) {
                return prepared;
            }
            release(taken);
        }
        return PreparedRequest.overLimit(
                request, "the text of all pending requests would pass " + limit + " characters (maxPendingText)");
    }

    /** Gives back the room of a request that has ended. */
    void release(long length) {
        used.addAndGet(-length);
    }

    private boolean take(long length) {
        return used.getAndUpdate(before -> before + length <= limit ? before + length : before) + length <= limit;
    }
}
