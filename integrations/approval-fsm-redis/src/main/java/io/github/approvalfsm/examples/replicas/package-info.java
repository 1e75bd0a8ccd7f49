/** Forwards a click to the replica that owns its run. Start at {@code Replica}. */
@NullMarked
package io.github.approvalfsm.examples.replicas;

import org.jspecify.annotations.NullMarked;
