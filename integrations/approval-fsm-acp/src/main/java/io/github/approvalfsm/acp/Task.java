package io.github.approvalfsm.acp;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.Gate;
import io.github.approvalfsm.gate.ToolPolicy;

/** What all parts of the work on one prompt share. */
record Task(Session session, ToolPolicy policy, Gate gate, ApprovalRun run, Reply reply) {}
