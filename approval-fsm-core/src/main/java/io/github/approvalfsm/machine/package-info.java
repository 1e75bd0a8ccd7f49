/** The pure per-run machine: no thread, lock, clock, randomness, logging or I/O. Not part of the API. */
@NullMarked
package io.github.approvalfsm.machine;

import org.jspecify.annotations.NullMarked;
