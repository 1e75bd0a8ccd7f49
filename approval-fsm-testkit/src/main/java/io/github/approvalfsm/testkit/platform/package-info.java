/** What the stand-ins for Feishu and Slack share: the HTTP server, scripted faults and holds, and the way to a bot. */
@NullMarked
package io.github.approvalfsm.testkit.platform;

import org.jspecify.annotations.NullMarked;
