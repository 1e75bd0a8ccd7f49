package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.requests.RequestRules;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.machine.time.Timings;

/**
 * What all runs of one engine share.
 *
 * @param cardLifetime how long a card takes clicks, in milliseconds, or {@link Moment#NEVER}
 */
public record Settings(RequestRules rules, Timings timings, long cardLifetime) {}
