/** A bot for an agent that runs elsewhere. Start at {@code Bot}. */
@NullMarked
package io.github.approvalfsm.examples.remoteruntime;

import org.jspecify.annotations.NullMarked;
