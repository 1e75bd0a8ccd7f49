/** The inside of the stand-in for Slack: its Web API, its rules for blocks, and the clicks and events that it sends. */
@NullMarked
package io.github.approvalfsm.testkit.slack;

import org.jspecify.annotations.NullMarked;
