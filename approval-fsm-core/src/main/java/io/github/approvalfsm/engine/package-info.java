/** What surrounds the pure machine: locks, timers, threads, futures and the calls of host code. Not part of the API. */
@NullMarked
package io.github.approvalfsm.engine;

import org.jspecify.annotations.NullMarked;
