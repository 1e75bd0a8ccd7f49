/** Times and durations as plain values. Nothing here reads a clock. */
@NullMarked
package io.github.approvalfsm.machine.time;

import org.jspecify.annotations.NullMarked;
