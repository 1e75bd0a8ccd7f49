/** A client for version 1 of the Agent Client Protocol. Start with {@link io.github.approvalfsm.acp.AcpAgent}. */
@NullMarked
package io.github.approvalfsm.acp;

import org.jspecify.annotations.NullMarked;
