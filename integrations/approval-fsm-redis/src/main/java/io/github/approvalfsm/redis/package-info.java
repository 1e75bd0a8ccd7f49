/** Forwards a click or a typed command to the replica that owns its run. Start at {@code RedisRouter}. */
@NullMarked
package io.github.approvalfsm.redis;

import org.jspecify.annotations.NullMarked;
