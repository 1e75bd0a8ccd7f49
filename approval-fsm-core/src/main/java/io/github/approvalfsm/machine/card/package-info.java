/** Observes the requests, and brings each card in line with them. */
@NullMarked
package io.github.approvalfsm.machine.card;

import org.jspecify.annotations.NullMarked;
