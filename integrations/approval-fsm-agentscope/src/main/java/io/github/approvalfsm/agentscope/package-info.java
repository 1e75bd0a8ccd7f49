/** Makes the tools of AgentScope Java wait for a person's approval. */
@NullMarked
package io.github.approvalfsm.agentscope;

import org.jspecify.annotations.NullMarked;
