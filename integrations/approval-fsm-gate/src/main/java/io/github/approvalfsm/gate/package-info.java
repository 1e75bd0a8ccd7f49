/**
 * Decides which of an agent's tool calls need a person. A bot uses {@link io.github.approvalfsm.gate.ToolPolicy} and
 * {@link io.github.approvalfsm.gate.ToolCall}; the other types are for whoever writes a gate for a framework.
 */
@NullMarked
package io.github.approvalfsm.gate;

import org.jspecify.annotations.NullMarked;
