package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;

/** What the cards ask for or have learned. They change no request themselves. */
public sealed interface CardResult {
    record Start(Write write) implements CardResult {}

    record Landed() implements CardResult {}

    record Failed(WriteResult.Failure failure) implements CardResult {}

    /** The platform will not take this request's text. */
    record TextRefused(Request request, WriteResult.Failure failure) implements CardResult {}

    /** The chat, the credentials or a permission is wrong, so no request can be shown. */
    record Unreachable(WriteResult.Failure failure) implements CardResult {}

    /** The card may keep its buttons. */
    record GivenUp() implements CardResult {}

    /** The result was for an older version, or for a write that had timed out. */
    record Stale() implements CardResult {}
}
