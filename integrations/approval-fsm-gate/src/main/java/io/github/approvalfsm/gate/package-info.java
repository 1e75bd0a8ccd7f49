/**
 * Decides which of an agent's tool calls need a person. A bot uses {@link io.github.approvalfsm.gate.ToolPolicy},
 * {@link io.github.approvalfsm.gate.ToolCall} and {@link io.github.approvalfsm.gate.Commands}; the other types are for whoever writes a gate for a framework.
 */
@NullMarked
package io.github.approvalfsm.gate;

import org.jspecify.annotations.NullMarked;
