package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.time.Backoff;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.machine.time.Timings;
import io.github.approvalfsm.model.RunId;

/**
 * What all cards of a run work from.
 *
 * @param lifetime how long a card takes clicks, in milliseconds, or {@link Moment#NEVER}
 */
public record CardContext(RunId run, RequestsView requests, Timings timings, Backoff backoff, long lifetime) {}
