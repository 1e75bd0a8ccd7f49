package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.time.Alarm;
import java.util.List;

/**
 * All that one event produced.
 *
 * @param result for the event's caller
 * @param effects in order
 * @param alarm when the machine next needs a tick
 */
public record Step<T>(T result, List<Effect> effects, Alarm alarm) {}
