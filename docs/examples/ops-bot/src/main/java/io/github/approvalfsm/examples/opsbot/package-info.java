/** A whole bot: a mention starts an agent, which may look freely and must ask before it deploys. */
@NullMarked
package io.github.approvalfsm.examples.opsbot;

import org.jspecify.annotations.NullMarked;
