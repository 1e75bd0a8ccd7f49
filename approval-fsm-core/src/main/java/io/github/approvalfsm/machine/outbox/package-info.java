/** Keeps each resolution until the gateway confirms it. */
@NullMarked
package io.github.approvalfsm.machine.outbox;

import org.jspecify.annotations.NullMarked;
