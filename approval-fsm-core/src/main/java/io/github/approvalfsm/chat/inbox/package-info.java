/** Reads what people type, finds the request that they mean, and decides it. Internal. */
@NullMarked
package io.github.approvalfsm.chat.inbox;

import org.jspecify.annotations.NullMarked;
