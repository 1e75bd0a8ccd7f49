package io.github.approvalfsm.testkit.slack;

import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.platform.CallScript;

/** The parts of the stand-in that its chats and cards act on. */
public record Backstage(Workspace workspace, Payloads payloads, Deliveries deliveries, CallScript<SlackCall> script) {}
