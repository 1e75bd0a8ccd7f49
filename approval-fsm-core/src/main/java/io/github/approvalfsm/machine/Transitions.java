package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.RequestState;

/** The only moves that a request may make. */
final class Transitions {
    private Transitions() {}

    static boolean allows(RequestState from, RequestState to) {
        return switch (from) {
            case QUEUED -> to == RequestState.DISPLAYING_PENDING || to == RequestState.ARCHIVED;
            case DISPLAYING_PENDING -> to == RequestState.RESOLVING || to == RequestState.ARCHIVED;
            case RESOLVING ->
                to == RequestState.RESOLVED_APPROVED
                        || to == RequestState.RESOLVED_REJECTED
                        || to == RequestState.ARCHIVED;
            case RESOLVED_APPROVED, RESOLVED_REJECTED -> to == RequestState.ARCHIVED;
            case ARCHIVED -> false;
        };
    }
}
